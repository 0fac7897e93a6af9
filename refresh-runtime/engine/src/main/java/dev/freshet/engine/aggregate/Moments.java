package dev.freshet.engine.aggregate;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.AggregateFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/**
 * Variance and standard deviation, from the exact count, sum and sum of squares. Rounded sums would
 * lose a small spread around a large mean, and would not let a row be taken back.
 */
final class Moments implements Accumulator {
  private static final MathContext PRECISION = new MathContext(2 * SqlType.MAX_PRECISION);

  private final AggregateFunction function;
  private final SqlType argumentType;
  private final Count count = new Count();
  private long[] notFinite = new long[0];
  private final DecimalSums sums = new DecimalSums();
  private final DecimalSums squares = new DecimalSums();

  Moments(AggregateFunction function, SqlType argumentType) {
    this.function = function;
    this.argumentType = argumentType;
  }

  @Override
  public List<SqlType> stateTypes() {
    return List.of(SqlType.BIGINT, SqlType.BIGINT, SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void reserve(int groupCount) {
    count.reserve(groupCount);
    notFinite = Accumulators.atLeast(notFinite, groupCount);
    sums.reserve(groupCount);
    squares.reserve(groupCount);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    count.add(groups, arguments);
    FixedVector values = (FixedVector) arguments.column(0);
    boolean floats = argumentType.kind().isFloat();
    for (int row = 0; row < groups.length; row++) {
      if (values.isNull(row)) {
        continue;
      }
      if (floats && !Double.isFinite(values.doubleValue(row))) {
        notFinite[groups[row]] += arguments.weight(row);
      } else {
        BigDecimal value =
            floats
                ? new BigDecimal(values.doubleValue(row))
                : Decimals.get(values, row, argumentType.scale());
        BigDecimal weighted = value.multiply(BigDecimal.valueOf(arguments.weight(row)));
        sums.add(groups[row], weighted);
        squares.add(groups[row], weighted.multiply(value));
      }
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    count.merge(groups, states);
    for (int row = 0; row < groups.length; row++) {
      notFinite[groups[row]] += ((FixedVector) states.column(1)).value(row);
    }
    sums.merge(groups, states.column(2));
    squares.merge(groups, states.column(3));
  }

  @Override
  public Batch state(int groupCount) {
    return count
        .state(groupCount)
        .beside(
            Batch.of(
                groupCount,
                new FixedVector(groupCount, notFinite, null),
                sums.state(groupCount),
                squares.state(groupCount)));
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    boolean sample =
        function == AggregateFunction.VAR_SAMP || function == AggregateFunction.STDDEV_SAMP;
    FixedBuilder results = new FixedBuilder(states.size());
    for (int row = 0; row < states.size(); row++) {
      long rows = ((FixedVector) states.column(0)).value(row);
      long freedom = sample ? rows - 1 : rows;
      if (freedom <= 0) {
        results.appendNull();
      } else if (((FixedVector) states.column(1)).value(row) != 0) {
        results.appendDouble(Double.NaN);
      } else {
        BigDecimal n = BigDecimal.valueOf(rows);
        BigDecimal spread =
            DecimalSums.valueOf(states.column(3), row)
                .multiply(n)
                .subtract(DecimalSums.valueOf(states.column(2), row).pow(2));
        try {
          append(spread.abs().divide(n.multiply(BigDecimal.valueOf(freedom)), PRECISION), results);
        } catch (FreshetException overflow) {
          results.appendNull();
          errors.mark(row, overflow);
        }
      }
    }
    return results.build();
  }

  private void append(BigDecimal variance, FixedBuilder results) {
    boolean root =
        function == AggregateFunction.STDDEV_POP || function == AggregateFunction.STDDEV_SAMP;
    BigDecimal result = root ? variance.sqrt(PRECISION) : variance;
    if (!argumentType.kind().isFloat()) {
      Decimals.append(result, function.resultType(argumentType).orElseThrow(), results);
    } else if (Double.isFinite(result.doubleValue())) {
      results.appendDouble(result.doubleValue());
    } else {
      throw FloatSum.overflow();
    }
  }
}
