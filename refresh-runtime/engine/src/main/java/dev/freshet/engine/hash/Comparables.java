package dev.freshet.engine.hash;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.util.Arrays;

/**
 * Gives values a form in which SQL's equality is equality of bits, and SQL's order is that of the
 * key codec. Most types have it already; but -0 equals 0, and a month equals 30 days.
 */
public final class Comparables {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long NEGATIVE_ZERO = Double.doubleToLongBits(-0.0);

  private Comparables() {}

  /** Whether two values of the type can be equal and yet differ. */
  public static boolean changes(SqlType type) {
    return type.kind().isFloat() || type.kind() == TypeKind.INTERVAL;
  }

  public static Vector of(SqlType type, Vector vector) {
    if (!changes(type)) {
      return vector;
    }
    FixedVector fixed = (FixedVector) vector;
    long[] lows = new long[fixed.size()];
    if (type.kind().isFloat()) {
      Arrays.setAll(lows, row -> fixed.value(row) == NEGATIVE_ZERO ? 0 : fixed.value(row));
      return new FixedVector(fixed.size(), lows, fixed.nulls());
    }
    long[] highs = new long[fixed.size()];
    for (int row = 0; row < lows.length; row++) {
      long days = (fixed.high(row) >> 32) * 30 + (int) fixed.high(row);
      long micros = fixed.value(row);
      lows[row] = days * MICROS_PER_DAY + micros;
      long carry = Long.compareUnsigned(lows[row], micros) < 0 ? 1 : 0;
      highs[row] = Math.multiplyHigh(days, MICROS_PER_DAY) + (micros >> 63) + carry;
    }
    return new FixedVector(fixed.size(), lows, highs, fixed.nulls());
  }
}
