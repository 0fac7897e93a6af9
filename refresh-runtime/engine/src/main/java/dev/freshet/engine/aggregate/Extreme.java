package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.AggregateFunction;
import java.util.Arrays;
import java.util.List;

/**
 * MIN or MAX of the values added. It cannot take a value back: under deletes the result comes from
 * {@link DistinctValues} instead.
 */
final class Extreme implements Accumulator {
  private final SqlType type;
  private final int direction;
  private long[] seen = new long[0];
  private long[] lows = new long[0];
  private long[] highs = new long[0];
  private byte[][] strings = new byte[0][];

  Extreme(SqlType type, AggregateFunction function) {
    this.type = type;
    direction = function == AggregateFunction.MAX ? 1 : -1;
  }

  @Override
  public List<SqlType> stateTypes() {
    return List.of(type);
  }

  @Override
  public void reserve(int groupCount) {
    seen = Accumulators.atLeast(seen, groupCount);
    if (type.kind().isFixed()) {
      lows = Accumulators.atLeast(lows, groupCount);
      highs = Accumulators.atLeast(highs, groupCount);
    } else if (strings.length < groupCount) {
      strings = Arrays.copyOf(strings, seen.length);
    }
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    if (type.kind().isFixed()) {
      addFixed(groups, (FixedVector) arguments.column(0));
    } else {
      addStrings(groups, (BytesVector) arguments.column(0));
    }
  }

  private void addFixed(int[] groups, FixedVector values) {
    for (int row = 0; row < groups.length; row++) {
      int group = groups[row];
      if (!values.isNull(row)
          && (seen[group] == 0 || compare(values, row, group) * direction > 0)) {
        seen[group] = 1;
        lows[group] = values.value(row);
        highs[group] = values.high(row);
      }
    }
  }

  private int compare(FixedVector values, int row, int group) {
    if (type.kind().isFloat()) {
      return Double.compare(values.doubleValue(row), Double.longBitsToDouble(lows[group]));
    }
    return values.high(row) == highs[group]
        ? Long.compareUnsigned(values.value(row), lows[group])
        : Long.compare(values.high(row), highs[group]);
  }

  private void addStrings(int[] groups, BytesVector values) {
    for (int row = 0; row < groups.length; row++) {
      int group = groups[row];
      if (!values.isNull(row)
          && (seen[group] == 0 || compare(values, row, group) * direction > 0)) {
        seen[group] = 1;
        strings[group] = values.bytes(row);
      }
    }
  }

  private int compare(BytesVector values, int row, int group) {
    byte[] best = strings[group];
    return Arrays.compareUnsigned(
        values.data(), values.start(row), values.end(row), best, 0, best.length);
  }

  @Override
  public void merge(int[] groups, Batch states) {
    add(groups, states);
  }

  @Override
  public Batch state(int groupCount) {
    VectorBuilder values = VectorBuilder.of(type, groupCount);
    for (int group = 0; group < groupCount; group++) {
      if (seen[group] == 0) {
        values.appendNull();
      } else if (type.kind().isFixed()) {
        ((FixedBuilder) values).appendWide(highs[group], lows[group]);
      } else {
        ((BytesBuilder) values).appendBytes(strings[group]);
      }
    }
    return Batch.of(groupCount, values.build());
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    return states.column(0);
  }
}
