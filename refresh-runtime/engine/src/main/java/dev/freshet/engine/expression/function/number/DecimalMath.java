package dev.freshet.engine.expression.function.number;

import dev.freshet.data.type.SqlType;
import java.math.BigDecimal;
import java.math.MathContext;

/** Roots, logarithms and powers of decimals, to more digits than any numeric keeps. */
final class DecimalMath {
  private static final MathContext DIGITS = new MathContext(SqlType.MAX_PRECISION + 22);
  private static final BigDecimal NEGLIGIBLE = BigDecimal.ONE.movePointLeft(DIGITS.getPrecision());

  /** Beyond this exponent, a power of e is too large for a numeric, or too small to show in one. */
  private static final BigDecimal MAX_EXPONENT = BigDecimal.valueOf(100);

  /** Halving an exponent this often brings it below one, where the series ends quickly. */
  private static final int HALVINGS = 10;

  private static final BigDecimal MAX_WHOLE_EXPONENT = BigDecimal.valueOf(1000);

  private DecimalMath() {}

  static BigDecimal sqrt(BigDecimal value) {
    Domains.checkSquareRoot(value.signum());
    return value.sqrt(DIGITS);
  }

  static BigDecimal exp(BigDecimal exponent) {
    BigDecimal bounded = exponent.min(MAX_EXPONENT).max(MAX_EXPONENT.negate());
    BigDecimal small = bounded.divide(BigDecimal.valueOf(1 << HALVINGS), DIGITS);
    BigDecimal sum = BigDecimal.ONE;
    BigDecimal term = BigDecimal.ONE;
    for (int n = 1; term.abs().compareTo(NEGLIGIBLE) > 0; n++) {
      term = term.multiply(small).divide(BigDecimal.valueOf(n), DIGITS);
      sum = sum.add(term, DIGITS);
    }
    return sum.pow(1 << HALVINGS, DIGITS);
  }

  /** Two steps of Halley's method, each of which triples the digits of a double's estimate. */
  static BigDecimal ln(BigDecimal value) {
    Domains.checkLogarithm(value.signum());
    BigDecimal estimate = BigDecimal.valueOf(StrictMath.log(value.doubleValue()));
    for (int step = 0; step < 2; step++) {
      BigDecimal power = exp(estimate);
      BigDecimal halfError = value.subtract(power).divide(value.add(power), DIGITS);
      estimate = estimate.add(halfError.add(halfError), DIGITS);
    }
    return estimate;
  }

  static BigDecimal log(BigDecimal base, BigDecimal value) {
    BigDecimal dividend = ln(value);
    BigDecimal divisor = ln(base);
    if (divisor.signum() == 0) {
      throw ArithmeticKernels.divisionByZero();
    }
    return dividend.divide(divisor, DIGITS);
  }

  static BigDecimal power(BigDecimal base, BigDecimal exponent) {
    Domains.checkPower(
        base.signum(), exponent.signum(), exponent.remainder(BigDecimal.ONE).signum());
    if (exponent.stripTrailingZeros().scale() <= 0
        && exponent.abs().compareTo(MAX_WHOLE_EXPONENT) <= 0) {
      return base.pow(exponent.intValue(), DIGITS);
    }
    if (base.signum() == 0) {
      return base;
    }
    BigDecimal size = exp(exponent.multiply(ln(base.abs())));
    return base.signum() < 0 && exponent.toBigInteger().testBit(0) ? size.negate() : size;
  }
}
