package dev.freshet.engine.expression.function.number;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleUnaryOperator;

/**
 * Mathematical functions on floats. They use {@code StrictMath}: a refresh takes a row back by
 * computing it again, perhaps on another kind of machine, and must get the very same bits.
 */
public final class FloatFunctions {
  private static final double RADIANS_PER_DEGREE = Math.PI / 180;

  private FloatFunctions() {}

  public static RowFunction find(Call call) {
    switch (call.name()) {
      case "pi":
        return (in, out) -> out.floating(Math.PI);
      case "^":
      case "power":
      case "pow":
        return (in, out) -> out.floating(power(in.floating(0), in.floating(1)));
      case "atan2":
        return (in, out) -> out.floating(StrictMath.atan2(in.floating(0), in.floating(1)));
      case "width_bucket":
        return (in, out) ->
            out.whole(bucket(in.floating(0), in.floating(1), in.floating(2), in.whole(3)));
      default:
        DoubleUnaryOperator function = unary(call.name());
        return function == null
            ? null
            : (in, out) -> out.floating(function.applyAsDouble(in.floating(0)));
    }
  }

  private static DoubleUnaryOperator unary(String name) {
    switch (name) {
      case "abs":
        return Math::abs;
      case "sign":
        return value -> value > 0 ? 1 : value < 0 ? -1 : 0;
      case "round":
        return Math::rint;
      case "trunc":
        return value -> value < 0 ? Math.ceil(value) : Math.floor(value);
      case "floor":
        return Math::floor;
      case "ceil":
      case "ceiling":
        return Math::ceil;
      case "sqrt":
        return checked(Domains::checkSquareRoot, StrictMath::sqrt);
      case "cbrt":
        return StrictMath::cbrt;
      case "exp":
        return inRange(StrictMath::exp);
      case "ln":
        return checked(Domains::checkLogarithm, StrictMath::log);
      case "log":
      case "log10":
        return checked(Domains::checkLogarithm, StrictMath::log10);
      case "degrees":
        return inRange(value -> value / RADIANS_PER_DEGREE);
      case "radians":
        return inRange(value -> value * RADIANS_PER_DEGREE);
      default:
        return trigonometric(name);
    }
  }

  private static DoubleUnaryOperator trigonometric(String name) {
    switch (name) {
      case "sin":
        return upTo(Double.MAX_VALUE, StrictMath::sin);
      case "cos":
        return upTo(Double.MAX_VALUE, StrictMath::cos);
      case "tan":
        return upTo(Double.MAX_VALUE, StrictMath::tan);
      case "cot":
        return upTo(Double.MAX_VALUE, value -> 1 / StrictMath.tan(value));
      case "asin":
        return upTo(1, StrictMath::asin);
      case "acos":
        return upTo(1, StrictMath::acos);
      case "atan":
        return StrictMath::atan;
      case "sinh":
        return StrictMath::sinh;
      case "cosh":
        return StrictMath::cosh;
      case "tanh":
        return StrictMath::tanh;
      default:
        return null;
    }
  }

  private static DoubleUnaryOperator checked(DoubleConsumer check, DoubleUnaryOperator function) {
    return value -> {
      check.accept(value);
      return function.applyAsDouble(value);
    };
  }

  private static DoubleUnaryOperator upTo(double maxSize, DoubleUnaryOperator function) {
    return checked(
        value -> {
          if (Math.abs(value) > maxSize) {
            throw new FreshetException(SqlState.NUMERIC_OUT_OF_RANGE, "input is out of range");
          }
        },
        function);
  }

  private static DoubleUnaryOperator inRange(DoubleUnaryOperator function) {
    return value -> {
      double result = function.applyAsDouble(value);
      return Double.isFinite(value) && value != 0 ? Floats.checkRange(result) : result;
    };
  }

  private static double power(double base, double exponent) {
    if (base == 1 || base == -1 && Double.isInfinite(exponent)) {
      return 1;
    }
    Domains.checkPower(base, exponent, exponent % 1);
    double result = StrictMath.pow(base, exponent);
    return Double.isFinite(base) && Double.isFinite(exponent) && base != 0
        ? Floats.checkRange(result)
        : result;
  }

  private static long bucket(double value, double first, double last, long count) {
    if (Double.isNaN(value) || !Double.isFinite(first) || !Double.isFinite(last)) {
      throw new FreshetException(
          SqlState.INVALID_BUCKET_ARGUMENT,
          "the operand cannot be NaN, and the bounds must be finite");
    }
    ExactFunctions.checkBuckets(count, (int) Math.signum(first - last));
    double before = Math.floor(count * (value - first) / (last - first));
    return before < 0 ? 0 : (long) Math.min(before, count) + 1;
  }
}
