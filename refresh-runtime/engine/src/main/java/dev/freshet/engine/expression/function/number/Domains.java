package dev.freshet.engine.expression.function.number;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;

/** The arguments that functions refuse, floats or not. Each check is given only their signs. */
final class Domains {
  private Domains() {}

  static void checkSquareRoot(double sign) {
    if (sign < 0) {
      throw new FreshetException(
          SqlState.INVALID_POWER_ARGUMENT, "cannot take square root of a negative number");
    }
  }

  static void checkLogarithm(double sign) {
    if (sign <= 0) {
      throw new FreshetException(
          SqlState.INVALID_LOGARITHM_ARGUMENT,
          "cannot take logarithm of " + (sign == 0 ? "zero" : "a negative number"));
    }
  }

  static void checkPower(double base, double exponent, double exponentFraction) {
    if (base == 0 && exponent < 0) {
      throw new FreshetException(
          SqlState.INVALID_POWER_ARGUMENT, "zero raised to a negative power is undefined");
    }
    if (base < 0 && Math.abs(exponentFraction) > 0) {
      throw new FreshetException(
          SqlState.INVALID_POWER_ARGUMENT,
          "a negative number raised to a non-integer power yields a complex result");
    }
  }
}
