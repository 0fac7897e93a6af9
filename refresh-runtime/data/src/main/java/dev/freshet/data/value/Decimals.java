package dev.freshet.data.value;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numerics, which are whole numbers of units of ten to the minus scale. */
public final class Decimals {
  /** The digits that a long always holds. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i <= LONG_DIGITS; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private Decimals() {}

  /** For exponents from 0 to {@link #LONG_DIGITS}. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Divides by a positive number, rounding halves away from zero. */
  public static long divideRounding(long dividend, long divisor) {
    long remainder = Math.abs(dividend % divisor);
    return dividend / divisor + (remainder >= divisor - remainder ? Long.signum(dividend) : 0);
  }

  public static BigDecimal get(FixedVector vector, int row, int scale) {
    return vector.fitsLong(row)
        ? BigDecimal.valueOf(vector.value(row), scale)
        : new BigDecimal(vector.bigValue(row), scale);
  }

  /** Appends a value, rounded to the type's scale; throws if it then exceeds the precision. */
  public static void append(BigDecimal value, SqlType type, FixedBuilder out) {
    // Decided before rounding, which would spell out an exponent such as that of 1e999999999.
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      out.appendLong(0);
      return;
    }
    if (wholeDigits > type.precision() - type.scale()) {
      throw overflow(type);
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    if (rounded.precision() > type.precision()) {
      throw overflow(type);
    }
    if (rounded.precision() <= LONG_DIGITS) {
      out.appendLong(rounded.scaleByPowerOfTen(type.scale()).longValue());
    } else {
      out.appendBig(rounded.unscaledValue());
    }
  }

  public static FreshetException overflow(SqlType type) {
    int wholeDigits = type.precision() - type.scale();
    return new FreshetException(
        SqlState.NUMERIC_OUT_OF_RANGE,
        String.format(
            "numeric field overflow: a field with precision %d, scale %d must round to an absolute"
                + " value less than %s",
            type.precision(), type.scale(), wholeDigits == 0 ? "1" : "10^" + wholeDigits));
  }
}
