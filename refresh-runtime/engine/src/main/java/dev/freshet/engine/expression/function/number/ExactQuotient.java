package dev.freshet.engine.expression.function.number;

import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Operand;
import dev.freshet.engine.expression.kernel.Shortcut;
import java.math.BigInteger;

/** Divides numerics that fit a long, by long division, into a quotient of up to 126 bits. */
final class ExactQuotient implements Shortcut {
  /** Below 2^126 a number has at most 38 digits. */
  private static final int MAX_QUOTIENT_BITS = 125;

  /** The dividend is multiplied by ten to this power. */
  private final int places;

  private final int addedBits;

  ExactQuotient(Call call) {
    places = call.type().scale() - call.argumentType(0).scale() + call.argumentType(1).scale();
    addedBits = BigInteger.TEN.pow(places).bitLength();
  }

  @Override
  public Vector attempt(Operand[] arguments, int size, boolean[] nulls) {
    Operand left = arguments[0];
    Operand right = arguments[1];
    long[] lows = new long[size];
    long[] highs = new long[size];
    for (int row = 0; row < size; row++) {
      if (nulls != null && nulls[row]) {
        continue;
      }
      long dividend = left.fixed().value(left.index(row));
      long divisor = right.fixed().value(right.index(row));
      if (!left.fixed().fitsLong(left.index(row))
          || !right.fixed().fitsLong(right.index(row))
          || !canDivide(Math.abs(dividend), Math.abs(divisor))) {
        return null;
      }
      divide(Math.abs(dividend), Math.abs(divisor), row, highs, lows);
      if ((dividend ^ divisor) < 0) {
        highs[row] = lows[row] == 0 ? -highs[row] : ~highs[row];
        lows[row] = -lows[row];
      }
    }
    return new FixedVector(size, lows, Magnitudes.ifNeeded(highs, lows), nulls);
  }

  private boolean canDivide(long dividend, long divisor) {
    int wholeBits = Long.numberOfLeadingZeros(divisor) - Long.numberOfLeadingZeros(dividend) + 1;
    return dividend >= 0 && divisor > 0 && wholeBits + addedBits <= MAX_QUOTIENT_BITS;
  }

  /** Brings down up to 18 zeros at a time, and rounds a half up. */
  private void divide(long dividend, long divisor, int row, long[] highs, long[] lows) {
    long high = 0;
    long low = dividend / divisor;
    long remainder = dividend - low * divisor;
    int left = places;
    do {
      int zeros = Math.min(left, Decimals.LONG_DIGITS);
      long factor = Decimals.powerOfTen(zeros);
      long digits = divideWide(Math.multiplyHigh(remainder, factor), remainder * factor, divisor);
      remainder = remainder * factor - digits * divisor;
      left -= zeros;
      digits += left == 0 && remainder >= divisor - remainder ? 1 : 0;
      high = high * factor + Math.multiplyHigh(low, factor) + (low >> 63 & factor);
      low = low * factor + digits;
      high += Long.compareUnsigned(low, digits) < 0 ? 1 : 0;
    } while (left > 0);
    highs[row] = high;
    lows[row] = low;
  }

  /** The quotient of an unsigned 128-bit number and a positive long. It must be below 2^60. */
  private static long divideWide(long high, long low, long divisor) {
    if (high == 0 && low >= 0) {
      return low / divisor;
    }
    // A double gets about 50 bits of it right. What that leaves over is small enough for another.
    long quotient = (long) (toDouble(high, low) / divisor);
    long restLow = low - quotient * divisor;
    long borrow = Long.compareUnsigned(low, quotient * divisor) < 0 ? 1 : 0;
    long restHigh = high - Math.multiplyHigh(quotient, divisor) - borrow;
    // Rounding to the nearest leaves a remainder within one divisor of zero, so its low word tells.
    quotient += Math.round(toDouble(restHigh, restLow) / divisor);
    return low - quotient * divisor < 0 ? quotient - 1 : quotient;
  }

  private static double toDouble(long high, long low) {
    return (high - (low >> 63)) * 0x1p64 + low;
  }
}
