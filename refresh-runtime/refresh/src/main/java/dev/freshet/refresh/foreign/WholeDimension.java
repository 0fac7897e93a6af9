package dev.freshet.refresh.foreign;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.run.Dimension;
import java.util.List;
import java.util.Optional;

/** A dimension that cannot be asked by key. */
final class WholeDimension implements Dimension {
  private final List<Split> rows;

  WholeDimension(List<Split> rows) {
    this.rows = rows;
  }

  @Override
  public Optional<List<Split>> wholeFor(long lookups) {
    return Optional.of(rows);
  }

  @Override
  public List<Integer> keyPositions() {
    return List.of();
  }

  @Override
  public void find(Batch keys, Replies replies) {
    throw new IllegalStateException("this dimension is only read whole");
  }
}
