package dev.freshet.engine.expression.function.number;

import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Integers;

/**
 * Rules out overflow for a whole batch at once. A loop ORs together its operands' magnitudes, which
 * takes no branch, and the highest bit of the result bounds them all.
 */
final class Magnitudes {
  private Magnitudes() {}

  /** The absolute value, less one if the value is negative. */
  static long of(long value) {
    return value ^ (value >> 63);
  }

  /** True if products of such values, and sums of two products, fit a long. */
  static boolean productIsSmall(long leftBits, long rightBits) {
    return Long.numberOfLeadingZeros(leftBits) + Long.numberOfLeadingZeros(rightBits)
        >= Long.SIZE + 3;
  }

  static boolean allFit(long[] values, TypeKind kind) {
    if (kind == TypeKind.NUMERIC || kind == TypeKind.BIGINT) {
      return true;
    }
    long bits = 0;
    for (long value : values) {
      bits |= of(value);
    }
    return bits <= Integers.max(kind);
  }

  /** The high words, or null if every value fits its low word. */
  static long[] ifNeeded(long[] highs, long[] lows) {
    for (int row = 0; row < highs.length; row++) {
      if (highs[row] != lows[row] >> 63) {
        return highs;
      }
    }
    return null;
  }
}
