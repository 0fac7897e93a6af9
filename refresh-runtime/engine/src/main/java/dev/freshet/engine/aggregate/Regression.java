package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.AggregateFunction;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * The statistics of pairs (y, x) of doubles, from exact sums, for the reasons of {@link Moments}.
 */
final class Regression implements Accumulator {
  private static final MathContext PRECISION = MathContext.DECIMAL128;

  /** What is summed, in the order of the state's columns. */
  private enum Sum {
    PAIRS,
    X_NOT_FINITE,
    Y_NOT_FINITE,
    X,
    Y,
    XX,
    YY,
    XY
  }

  private final AggregateFunction function;
  private final Map<Sum, DecimalSums> sums = new EnumMap<>(Sum.class);

  Regression(AggregateFunction function) {
    this.function = function;
    Arrays.stream(Sum.values()).forEach(sum -> sums.put(sum, new DecimalSums()));
  }

  @Override
  public List<SqlType> stateTypes() {
    return Collections.nCopies(sums.size(), SqlType.TEXT);
  }

  @Override
  public void reserve(int groupCount) {
    sums.values().forEach(sum -> sum.reserve(groupCount));
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    FixedVector ys = (FixedVector) arguments.column(0);
    FixedVector xs = (FixedVector) arguments.column(1);
    for (int row = 0; row < groups.length; row++) {
      if (!ys.isNull(row) && !xs.isNull(row)) {
        int group = groups[row];
        BigDecimal weight = BigDecimal.valueOf(arguments.weight(row));
        BigDecimal x = finite(xs.doubleValue(row), Sum.X_NOT_FINITE, group, weight);
        BigDecimal y = finite(ys.doubleValue(row), Sum.Y_NOT_FINITE, group, weight);
        sums.get(Sum.PAIRS).add(group, weight);
        sums.get(Sum.X).add(group, weight.multiply(x));
        sums.get(Sum.Y).add(group, weight.multiply(y));
        sums.get(Sum.XX).add(group, weight.multiply(x).multiply(x));
        sums.get(Sum.YY).add(group, weight.multiply(y).multiply(y));
        sums.get(Sum.XY).add(group, weight.multiply(x).multiply(y));
      }
    }
  }

  private BigDecimal finite(double value, Sum others, int group, BigDecimal weight) {
    if (Double.isFinite(value)) {
      return new BigDecimal(value);
    }
    sums.get(others).add(group, weight);
    return BigDecimal.ZERO;
  }

  @Override
  public void merge(int[] groups, Batch states) {
    sums.forEach((name, sum) -> sum.merge(groups, states.column(name.ordinal())));
  }

  @Override
  public Batch state(int groupCount) {
    return Batch.of(
        groupCount,
        sums.values().stream().map(sum -> sum.state(groupCount)).toArray(Vector[]::new));
  }

  @Override
  public Vector result(Batch states, RowErrors errors) {
    FixedBuilder results = new FixedBuilder(states.size());
    for (int row = 0; row < states.size(); row++) {
      Map<Sum, BigDecimal> totals = new EnumMap<>(Sum.class);
      for (Sum sum : Sum.values()) {
        totals.put(sum, DecimalSums.valueOf(states.column(sum.ordinal()), row));
      }
      Double value = valueOf(totals);
      if (value != null && value.isInfinite()) {
        errors.mark(row, FloatSum.overflow());
      }
      if (value == null) {
        results.appendNull();
      } else {
        results.appendDouble(value);
      }
    }
    return results.build();
  }

  /** Null where the statistic is undefined. */
  private Double valueOf(Map<Sum, BigDecimal> totals) {
    BigDecimal n = totals.get(Sum.PAIRS);
    if (n.compareTo(function == AggregateFunction.COVAR_SAMP ? BigDecimal.ONE : BigDecimal.ZERO)
        <= 0) {
      return null;
    }
    boolean oddX = totals.get(Sum.X_NOT_FINITE).signum() != 0;
    boolean oddY = totals.get(Sum.Y_NOT_FINITE).signum() != 0;
    // Each is n times the sum of the products of the deviations from the means.
    BigDecimal xx = spread(totals, Sum.XX, Sum.X, Sum.X);
    BigDecimal yy = spread(totals, Sum.YY, Sum.Y, Sum.Y);
    BigDecimal xy = spread(totals, Sum.XY, Sum.X, Sum.Y);
    boolean flatX = xx.signum() == 0 && !oddX;
    boolean flatY = yy.signum() == 0 && !oddY;
    boolean odd = oddX || oddY;
    switch (function) {
      case COVAR_POP:
        return ratio(odd, xy, n.multiply(n));
      case COVAR_SAMP:
        return ratio(odd, xy, n.multiply(n.subtract(BigDecimal.ONE)));
      case REGR_SXY:
        return ratio(odd, xy, n);
      case REGR_SXX:
        return ratio(oddX, xx, n);
      case REGR_SYY:
        return ratio(oddY, yy, n);
      case CORR:
        return flatX || flatY ? null : ratio(odd, xy, xx.multiply(yy).abs().sqrt(PRECISION));
      case REGR_SLOPE:
        return flatX ? null : ratio(odd, xy, xx);
      case REGR_INTERCEPT:
        BigDecimal scaled = totals.get(Sum.Y).multiply(xx).subtract(totals.get(Sum.X).multiply(xy));
        return flatX ? null : ratio(odd, scaled, n.multiply(xx));
      default:
        return flatX
            ? null
            : flatY ? Double.valueOf(1) : ratio(odd, xy.multiply(xy), xx.multiply(yy));
    }
  }

  private static BigDecimal spread(
      Map<Sum, BigDecimal> totals, Sum products, Sum first, Sum second) {
    return totals
        .get(products)
        .multiply(totals.get(Sum.PAIRS))
        .subtract(totals.get(first).multiply(totals.get(second)));
  }

  private static Double ratio(boolean notFinite, BigDecimal dividend, BigDecimal divisor) {
    return notFinite ? Double.NaN : dividend.divide(divisor, PRECISION).doubleValue();
  }
}
