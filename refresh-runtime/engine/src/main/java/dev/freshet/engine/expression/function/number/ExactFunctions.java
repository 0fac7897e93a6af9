package dev.freshet.engine.expression.function.number;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Integers;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.kernel.Arguments;
import dev.freshet.engine.expression.kernel.RowFunction;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Mathematical functions and bit operators whose arguments are integers or numerics. */
public final class ExactFunctions {
  /** Rounding further than this from the point changes nothing more. */
  private static final int MAX_PLACES = SqlType.MAX_PRECISION + 2;

  private ExactFunctions() {}

  public static RowFunction find(Call call) {
    TypeKind kind = call.arguments().isEmpty() ? TypeKind.UNKNOWN : call.argumentType(0).kind();
    if (kind.isInteger()) {
      return onIntegers(call.name(), kind);
    }
    return kind == TypeKind.NUMERIC ? onNumerics(call.name()) : null;
  }

  private static RowFunction onIntegers(String name, TypeKind kind) {
    int shiftMask = kind == TypeKind.BIGINT ? Long.SIZE - 1 : Integer.SIZE - 1;
    int unusedBits = Long.numberOfLeadingZeros(Integers.max(kind)) - 1;
    switch (name) {
      case "abs":
        return (in, out) ->
            out.whole(in.whole(0) < 0 ? Math.negateExact(in.whole(0)) : in.whole(0));
      case "gcd":
        return (in, out) -> out.whole(big(in, 0).gcd(big(in, 1)).longValueExact());
      case "lcm":
        return (in, out) -> out.whole(leastCommonMultiple(big(in, 0), big(in, 1)).longValueExact());
      case "&":
        return (in, out) -> out.whole(in.whole(0) & in.whole(1));
      case "|":
        return (in, out) -> out.whole(in.whole(0) | in.whole(1));
      case "#":
        return (in, out) -> out.whole(in.whole(0) ^ in.whole(1));
      case "~":
        return (in, out) -> out.whole(~in.whole(0));
      case "<<":
        return (in, out) ->
            out.whole(in.whole(0) << (in.whole(1) & shiftMask) << unusedBits >> unusedBits);
      case ">>":
        return (in, out) -> out.whole(in.whole(0) >> (in.whole(1) & shiftMask));
      default:
        return null;
    }
  }

  private static RowFunction onNumerics(String name) {
    switch (name) {
      case "abs":
        return (in, out) -> out.decimal(in.decimal(0).abs());
      case "sign":
        return (in, out) -> out.decimal(BigDecimal.valueOf(in.decimal(0).signum()));
      case "round":
        return rounding(RoundingMode.HALF_UP);
      case "trunc":
        return rounding(RoundingMode.DOWN);
      case "floor":
        return rounding(RoundingMode.FLOOR);
      case "ceil":
      case "ceiling":
        return rounding(RoundingMode.CEILING);
      case "div":
        return (in, out) -> out.decimal(wholeQuotient(in.decimal(0), in.decimal(1)));
      case "sqrt":
        return (in, out) -> out.decimal(DecimalMath.sqrt(in.decimal(0)));
      case "exp":
        return (in, out) -> out.decimal(DecimalMath.exp(in.decimal(0)));
      case "ln":
        return (in, out) -> out.decimal(DecimalMath.ln(in.decimal(0)));
      case "log":
      case "log10":
        return (in, out) ->
            out.decimal(
                DecimalMath.log(
                    in.count() > 1 ? in.decimal(0) : BigDecimal.TEN, in.decimal(in.count() - 1)));
      case "^":
      case "power":
      case "pow":
        return (in, out) -> out.decimal(DecimalMath.power(in.decimal(0), in.decimal(1)));
      case "width_bucket":
        return (in, out) ->
            out.whole(bucket(in.decimal(0), in.decimal(1), in.decimal(2), in.whole(3)));
      default:
        return null;
    }
  }

  private static RowFunction rounding(RoundingMode mode) {
    return (in, out) -> {
      int places = (int) Math.max(-MAX_PLACES, Math.min(MAX_PLACES, in.wholeOr(1, 0)));
      out.decimal(in.decimal(0).setScale(places, mode));
    };
  }

  private static BigDecimal wholeQuotient(BigDecimal dividend, BigDecimal divisor) {
    if (divisor.signum() == 0) {
      throw ArithmeticKernels.divisionByZero();
    }
    return dividend.divide(divisor, 0, RoundingMode.DOWN);
  }

  private static long bucket(BigDecimal value, BigDecimal first, BigDecimal last, long count) {
    checkBuckets(count, first.compareTo(last));
    BigDecimal buckets = BigDecimal.valueOf(count);
    BigDecimal before =
        value.subtract(first).multiply(buckets).divide(last.subtract(first), 0, RoundingMode.FLOOR);
    return before.signum() < 0 ? 0 : before.min(buckets).longValue() + 1;
  }

  static void checkBuckets(long count, int orderOfBounds) {
    if (count <= 0 || orderOfBounds == 0) {
      throw new FreshetException(
          SqlState.INVALID_BUCKET_ARGUMENT,
          count <= 0 ? "count must be greater than zero" : "lower bound cannot equal upper bound");
    }
  }

  private static BigInteger big(Arguments in, int argument) {
    return BigInteger.valueOf(in.whole(argument));
  }

  private static BigInteger leastCommonMultiple(BigInteger left, BigInteger right) {
    return left.signum() == 0 ? left : left.multiply(right).abs().divide(left.gcd(right));
  }
}
