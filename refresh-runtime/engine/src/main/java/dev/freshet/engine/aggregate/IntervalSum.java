package dev.freshet.engine.aggregate;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Dates;
import dev.freshet.data.value.Interval;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import java.util.List;

/** SUM of intervals. The state is a count, and the sums of the months, days and microseconds. */
final class IntervalSum implements Accumulator {
  private static final SqlType WIDE = SqlType.numeric(SqlType.MAX_PRECISION, 0);

  private final Count count = new Count();
  private final WideSums months = new WideSums();
  private final WideSums days = new WideSums();
  private final WideSums micros = new WideSums();

  @Override
  public List<SqlType> stateTypes() {
    return List.of(SqlType.BIGINT, WIDE, WIDE, WIDE);
  }

  @Override
  public void reserve(int groupCount) {
    count.reserve(groupCount);
    months.reserve(groupCount);
    days.reserve(groupCount);
    micros.reserve(groupCount);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    count.add(groups, arguments);
    FixedVector intervals = (FixedVector) arguments.column(0);
    for (int row = 0; row < groups.length; row++) {
      if (!intervals.isNull(row)) {
        Interval interval = Interval.get(intervals, row);
        months.add(groups[row], interval.months(), arguments.weight(row));
        days.add(groups[row], interval.days(), arguments.weight(row));
        micros.add(groups[row], interval.micros(), arguments.weight(row));
      }
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    count.merge(groups, states);
    months.merge(groups, column(states, 1));
    days.merge(groups, column(states, 2));
    micros.merge(groups, column(states, 3));
  }

  @Override
  public Batch state(int groupCount) {
    return count
        .state(groupCount)
        .beside(
            Batch.of(
                groupCount,
                months.toVector(groupCount),
                days.toVector(groupCount),
                micros.toVector(groupCount)));
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    FixedBuilder sums = new FixedBuilder(states.size());
    for (int row = 0; row < states.size(); row++) {
      if (column(states, 0).value(row) == 0) {
        sums.appendNull();
        continue;
      }
      try {
        new Interval(sum(states, 1, row), sum(states, 2, row), sum(states, 3, row)).appendTo(sums);
      } catch (FreshetException outOfRange) {
        sums.appendNull();
        errors.mark(row, outOfRange);
      }
    }
    return sums.build();
  }

  private static long sum(Batch states, int column, int row) {
    if (!column(states, column).fitsLong(row)) {
      throw Dates.outOfRange("interval");
    }
    return column(states, column).value(row);
  }

  private static FixedVector column(Batch states, int column) {
    return (FixedVector) states.column(column);
  }
}
