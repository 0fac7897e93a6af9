package dev.freshet.engine.expression.function.compare;

import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Selector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Compares integers, numerics, dates or timestamps with a constant. The constant is brought to the
 * other side's unit once, so a date meets a timestamp, or an integer 2.5, with no cast of any row.
 */
final class RangeSelector extends Selector {
  private static final BigInteger MIN = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger MAX = BigInteger.valueOf(Long.MAX_VALUE);

  private final int variableSide;
  private final ComparisonSelector forWideValues;
  private final long low;
  private final long high;

  /** 1 to keep the rows outside the range, else 0. */
  private final int inversion;

  RangeSelector(
      Comparison comparison, Call call, int constantSide, ComparisonSelector forWideValues) {
    this.forWideValues = forWideValues;
    variableSide = 1 - constantSide;
    FixedVector stored = (FixedVector) call.constant(constantSide).orElseThrow();
    BigDecimal constant =
        Decimals.get(stored, 0, 0).multiply(Ordering.unit(call.argumentType(constantSide)));
    BigDecimal unit = Ordering.unit(call.argumentType(variableSide));
    BigInteger floor = constant.divide(unit, 0, RoundingMode.FLOOR).toBigInteger();
    BigInteger ceiling = constant.divide(unit, 0, RoundingMode.CEILING).toBigInteger();

    inversion = comparison == Comparison.NOT_EQUAL ? 1 : 0;
    int orderWhenBelow = constantSide == 1 ? -1 : 1;
    boolean takesBelow = comparison.accepts(orderWhenBelow) != inversion;
    boolean takesEqual = comparison.accepts(0) != inversion;
    boolean takesAbove = comparison.accepts(-orderWhenBelow) != inversion;
    BigInteger from = takesBelow ? MIN : MIN.max(takesEqual ? ceiling : floor.add(BigInteger.ONE));
    BigInteger to =
        takesAbove ? MAX : MAX.min(takesEqual ? floor : ceiling.subtract(BigInteger.ONE));
    boolean empty = from.compareTo(to) > 0;
    low = empty ? 1 : from.longValue();
    high = empty ? 0 : to.longValue();
  }

  @Override
  protected int keep(Operand[] arguments, int[] rows, int count) {
    Operand variable = arguments[variableSide];
    if (variable.fixed().highs() != null) {
      return forWideValues.keep(arguments, rows, count);
    }
    long[] values = variable.fixed().values();
    int mask = variable.mask();
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      long value = values[row & mask];
      rows[kept] = row;
      kept += ((value >= low ? 1 : 0) & (value <= high ? 1 : 0)) ^ inversion;
    }
    return kept;
  }
}
