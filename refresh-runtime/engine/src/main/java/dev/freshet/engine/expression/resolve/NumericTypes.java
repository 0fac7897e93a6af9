package dev.freshet.engine.expression.resolve;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.value.Integers;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.expression.function.time.DateField;
import java.util.List;

/**
 * The types of numeric results. A precision is a true bound on the result, up to 38 digits, and a
 * result is bare if an operand is.
 */
final class NumericTypes {
  private static final int MAX_PRODUCT_SCALE = 20;

  private NumericTypes() {}

  /** Applies a rule that {@code signatures.txt} names. */
  static SqlType result(String rule, List<Expression> arguments) {
    SqlType first = arguments.get(0).type();
    SqlType last = arguments.get(arguments.size() - 1).type();
    int largerScale = Math.max(first.scale(), last.scale());
    switch (rule) {
      case "common":
        return common(first, last);
      case "sum":
        return of(Math.max(wholeDigits(first), wholeDigits(last)) + 1, largerScale, first, last);
      case "product":
        int scale =
            Math.min(first.scale() + last.scale(), Math.max(MAX_PRODUCT_SCALE, largerScale));
        return of(wholeDigits(first) + wholeDigits(last), scale, first, last);
      case "quotient":
        return of(
            SqlType.MAX_PRECISION, Math.max(SqlType.QUOTIENT_SCALE, largerScale), first, last);
      case "series":
        SqlType step = arguments.size() > 2 ? last : first;
        return of(SqlType.MAX_PRECISION, Math.max(first.scale(), step.scale()), first, step);
      case "field":
        return DateField.resultType(Constants.fold(arguments.get(0)), last.kind());
      case "rounded":
        return rounded(first, Constants.fold(arguments.get(1)));
      default:
        throw new IllegalArgumentException("no rule for numeric results is named " + rule);
    }
  }

  static SqlType common(SqlType left, SqlType right) {
    int wholeDigits = Math.max(wholeDigits(left), wholeDigits(right));
    return of(wholeDigits, Math.max(left.scale(), right.scale()), left, right);
  }

  private static SqlType rounded(SqlType value, Expression places) {
    if (!(places instanceof Literal) || ((Literal) places).isNull()) {
      return SqlType.bareNumeric(value.scale());
    }
    long wanted = ((FixedVector) ((Literal) places).value()).value(0);
    int scale = (int) Math.max(0, Math.min(SqlType.MAX_PRECISION, wanted));
    return SqlType.numeric(Math.min(SqlType.MAX_PRECISION, wholeDigits(value) + 1 + scale), scale);
  }

  private static int wholeDigits(SqlType type) {
    return type.kind().isInteger() ? Integers.digits(type.kind()) : type.precision() - type.scale();
  }

  private static SqlType of(int wholeDigits, int scale, SqlType left, SqlType right) {
    return left.isBareNumeric() || right.isBareNumeric()
        ? SqlType.bareNumeric(scale)
        : SqlType.numeric(Math.min(SqlType.MAX_PRECISION, wholeDigits + scale), scale);
  }
}
