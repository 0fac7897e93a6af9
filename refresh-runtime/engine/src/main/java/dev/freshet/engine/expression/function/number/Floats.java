package dev.freshet.engine.expression.function.number;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.TypeKind;

/** The range and precision of floats. */
public final class Floats {
  private Floats() {}

  /** The decimal digits that survive being read as a float of this kind. */
  public static int reliableDigits(TypeKind kind) {
    return kind == TypeKind.REAL ? 6 : 15;
  }

  /** Throws if a result that is truly finite and not zero has been rounded to either. */
  public static double checkRange(double result) {
    if (result == 0 || Double.isInfinite(result)) {
      throw new FreshetException(
          SqlState.NUMERIC_OUT_OF_RANGE,
          "value out of range: " + (result == 0 ? "underflow" : "overflow"));
    }
    return result;
  }

  /** The nearest long, or the even one of two; an {@code ArithmeticException} if there is none. */
  public static long toLong(double value) {
    double rounded = Math.rint(value);
    if (!(rounded >= -0x1p63 && rounded < 0x1p63)) {
      throw new ArithmeticException();
    }
    return (long) rounded;
  }
}
