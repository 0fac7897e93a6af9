package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import java.util.List;

/** COUNT of rows, or of an argument that is not null. */
final class Count implements Accumulator {
  private long[] counts = new long[0];

  @Override
  public List<SqlType> stateTypes() {
    return List.of(SqlType.BIGINT);
  }

  @Override
  public void reserve(int groupCount) {
    counts = Accumulators.atLeast(counts, groupCount);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    boolean[] nulls = arguments.width() == 0 ? null : arguments.column(0).nulls();
    if (nulls == null && arguments.weights() == null) {
      for (int group : groups) {
        counts[group]++;
      }
      return;
    }
    for (int row = 0; row < groups.length; row++) {
      counts[groups[row]] += nulls != null && nulls[row] ? 0 : arguments.weight(row);
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    long[] values = ((FixedVector) states.column(0)).values();
    for (int row = 0; row < groups.length; row++) {
      counts[groups[row]] += values[row];
    }
  }

  @Override
  public Batch state(int groupCount) {
    return Batch.of(groupCount, new FixedVector(groupCount, counts, null));
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    return states.column(0);
  }
}
