package dev.freshet.engine.expression;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.NumericForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Decimals;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.program.Program;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Makes literals: from their spelling, and from expressions that read no column. */
public final class Constants {
  /** Stands in where the context is not known, and nothing that depends on it may be kept. */
  static final EvaluationContext NO_CONTEXT = new EvaluationContext(Instant.EPOCH, ZoneOffset.UTC);

  private Constants() {}

  public static Literal of(boolean value) {
    return Literal.of(SqlType.BOOLEAN, value ? 1 : 0);
  }

  /** A number as SQL types it: integer or bigint if it is only digits and fits, else numeric. */
  public static Literal number(String spelling) {
    BigDecimal value = parseNumeric(spelling);
    int bits = spelling.matches("[+-]?\\d+") ? value.unscaledValue().bitLength() : Long.SIZE;
    return bits < Long.SIZE
        ? Literal.of(bits < Integer.SIZE ? SqlType.INTEGER : SqlType.BIGINT, value.longValue())
        : numeric(spelling);
  }

  /** A numeric with just the digits and places of its spelling. */
  public static Literal numeric(String spelling) {
    BigDecimal value = parseNumeric(spelling);
    int scale = Math.max(0, value.scale());
    long precision = Math.max(0, (long) value.precision() - value.scale()) + scale;
    if (precision > SqlType.MAX_PRECISION) {
      throw new FreshetException(
          SqlState.NUMERIC_OUT_OF_RANGE,
          "a numeric has at most " + SqlType.MAX_PRECISION + " digits, and " + value + " has more");
    }
    SqlType type = SqlType.numeric((int) Math.max(1, precision), scale);
    FixedBuilder builder = new FixedBuilder(1);
    Decimals.append(value, type, builder);
    return new Literal(type, builder.build());
  }

  private static BigDecimal parseNumeric(String spelling) {
    byte[] utf8 = spelling.getBytes(StandardCharsets.UTF_8);
    return NumericForm.parseExactly(utf8, 0, utf8.length);
  }

  /**
   * Replaces each constant part by its value. A part that fails stays, to fail on the rows that
   * reach it, and so does one that may depend on the time or the time zone.
   */
  public static Expression fold(Expression expression) {
    return fold(expression, NO_CONTEXT);
  }

  /** As {@link #fold(Expression)}, but also folds what depends on the context. */
  public static Expression fold(Expression expression, EvaluationContext context) {
    if (!(expression instanceof Call)) {
      return expression;
    }
    Call call = (Call) expression;
    Call folded = new Call(call.name(), foldAll(call.arguments(), context), call.type());
    for (Expression argument : folded.arguments()) {
      if (!(argument instanceof Literal)) {
        return folded;
      }
    }
    if (Functions.isVolatile(folded.name())
        || context == NO_CONTEXT && mayDependOnContext(folded)) {
      return folded;
    }
    try {
      return evaluate(folded, context);
    } catch (FreshetException failsOnEveryRow) {
      return folded;
    }
  }

  static List<Expression> foldAll(List<Expression> expressions, EvaluationContext context) {
    List<Expression> folded = new ArrayList<>();
    for (Expression expression : expressions) {
      folded.add(fold(expression, context));
    }
    return folded;
  }

  /** The value of an expression that reads no column. Throws its error, if it has one. */
  public static Literal evaluate(Expression expression, EvaluationContext context) {
    RowErrors errors = new RowErrors(1);
    Vector value = new Program(List.of(expression), context).evaluate(Batch.of(1), errors)[0];
    errors.throwFirst();
    return new Literal(expression.type(), value);
  }

  private static boolean mayDependOnContext(Call call) {
    boolean zoned = call.type().element().kind() == TypeKind.TIMESTAMPTZ;
    for (Expression argument : call.arguments()) {
      zoned |= argument.type().element().kind() == TypeKind.TIMESTAMPTZ;
    }
    return zoned || !Functions.isDeterministic(call);
  }
}
