package dev.freshet.refresh.prune;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.data.vector.Vector;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The rows of a split that a filter keeps. */
final class FilteredSplit implements Split {
  private final Split all;
  private final UnaryOperator<Batch> filter;

  FilteredSplit(Split all, UnaryOperator<Batch> filter) {
    this.all = all;
    this.filter = filter;
  }

  @Override
  public long estimatedRows() {
    return all.estimatedRows();
  }

  @Override
  public Optional<Vector> bounds(int column) {
    return all.bounds(column);
  }

  @Override
  public void read(Consumer<Batch> consumer) {
    all.read(
        rows -> {
          Batch kept = filter.apply(rows);
          if (kept.size() > 0) {
            consumer.accept(kept);
          }
        });
  }
}
