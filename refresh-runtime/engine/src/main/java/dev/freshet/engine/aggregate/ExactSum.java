package dev.freshet.engine.aggregate;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import java.math.BigInteger;
import java.util.List;

/**
 * SUM of integers and numerics. The two words of each value are summed apart, so a total may pass
 * 38 digits on its way and come back. The state is a count, the low words' sum and the high words'.
 */
final class ExactSum implements Accumulator {
  private static final SqlType WIDE = SqlType.numeric(SqlType.MAX_PRECISION, 0);
  private static final BigInteger NUMERIC_LIMIT = BigInteger.TEN.pow(SqlType.MAX_PRECISION);

  private final SqlType type;
  private final Count count = new Count();
  private final WideSums lowWords = new WideSums();
  private final WideSums highWords = new WideSums();

  ExactSum(SqlType type) {
    this.type = type;
  }

  @Override
  public List<SqlType> stateTypes() {
    return List.of(SqlType.BIGINT, WIDE, WIDE);
  }

  @Override
  public void reserve(int groupCount) {
    count.reserve(groupCount);
    lowWords.reserve(groupCount);
    highWords.reserve(groupCount);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    count.add(groups, arguments);
    FixedVector argument = (FixedVector) arguments.column(0);
    long[] values = argument.values();
    if (argument.nulls() == null && argument.highs() == null && arguments.weights() == null) {
      for (int row = 0; row < groups.length; row++) {
        lowWords.add(groups[row], values[row]);
      }
      return;
    }
    for (int row = 0; row < groups.length; row++) {
      if (!argument.isNull(row)) {
        long weight = arguments.weight(row);
        lowWords.add(groups[row], values[row], weight);
        if (!argument.fitsLong(row)) {
          highWords.add(groups[row], argument.high(row) - (values[row] >> 63), weight);
        }
      }
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    count.merge(groups, states);
    lowWords.merge(groups, (FixedVector) states.column(1));
    highWords.merge(groups, (FixedVector) states.column(2));
  }

  @Override
  public Batch state(int groupCount) {
    return count
        .state(groupCount)
        .beside(
            Batch.of(groupCount, lowWords.toVector(groupCount), highWords.toVector(groupCount)));
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    FixedVector counts = (FixedVector) states.column(0);
    FixedVector lows = (FixedVector) states.column(1);
    FixedVector highs = (FixedVector) states.column(2);
    FixedBuilder sums = new FixedBuilder(states.size());
    for (int row = 0; row < states.size(); row++) {
      if (counts.value(row) == 0) {
        sums.appendNull();
      } else if (lows.fitsLong(row) && highs.fitsLong(row) && highs.value(row) == 0) {
        sums.appendLong(lows.value(row));
      } else {
        BigInteger sum = highs.bigValue(row).shiftLeft(Long.SIZE).add(lows.bigValue(row));
        if (type.kind() == TypeKind.NUMERIC && sum.abs().compareTo(NUMERIC_LIMIT) < 0) {
          sums.appendBig(sum);
        } else {
          sums.appendNull();
          errors.mark(
              row,
              new FreshetException(
                  SqlState.NUMERIC_OUT_OF_RANGE, "sum is out of range for type " + type));
        }
      }
    }
    return sums.build();
  }
}
