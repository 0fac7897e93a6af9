package dev.freshet.sql.client;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.vector.VectorBuilder;
import dev.freshet.engine.expression.Literal;
import java.math.BigDecimal;
import java.time.ZoneId;

/** Reads the value of a parameter from its text. */
public final class ParameterText {
  private static final int MAX_NUMBER_LENGTH = 1000;

  private ParameterText() {}

  /** As in PostgreSQL, a parameter has no modifiers: the place where it is used applies its own. */
  public static Literal parse(SqlType type, String text, ZoneId zone) {
    SqlType exact = type.kind() == TypeKind.NUMERIC ? numericHolding(text) : withoutModifiers(type);
    VectorBuilder value = VectorBuilder.of(exact, 1);
    TextForm.of(exact, zone).parse(text, value);
    return new Literal(exact, value.build());
  }

  public static SqlType withoutModifiers(SqlType type) {
    return type.isArray()
        ? SqlType.arrayOf(SqlType.of(type.element().kind()))
        : SqlType.of(type.kind());
  }

  /** A bare numeric would round to its fixed scale, and forget trailing zeros. */
  private static SqlType numericHolding(String text) {
    if (text.length() > MAX_NUMBER_LENGTH) {
      return SqlType.NUMERIC;
    }
    try {
      BigDecimal value = new BigDecimal(text.strip());
      int wholeDigits =
          (int) clamp((long) value.precision() - value.scale(), SqlType.MAX_PRECISION);
      int scale = (int) clamp(value.scale(), SqlType.MAX_PRECISION - wholeDigits);
      return SqlType.numeric(Math.max(1, wholeDigits + scale), scale);
    } catch (NumberFormatException leftToTheTextFormToReport) {
      return SqlType.NUMERIC;
    }
  }

  private static long clamp(long value, long max) {
    return Math.max(0, Math.min(max, value));
  }
}
