package dev.freshet.e2e.expressions;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import java.math.BigDecimal;

/** What an expression gave: a typed value, as text or null, or else an error's SQLSTATE. */
final class Outcome {
  private final SqlType type;
  private final String text;

  private Outcome(SqlType type, String text) {
    this.type = type;
    this.text = text;
  }

  static Outcome value(SqlType type, String text) {
    return new Outcome(type, text);
  }

  static Outcome error(String state) {
    return new Outcome(null, state);
  }

  /** Numerics that have no scale of their own agree if their values do. */
  boolean agreesWith(Outcome expected) {
    if (type == null || expected.type == null || text == null || expected.text == null) {
      return toString().equals(expected.toString());
    }
    if (type.kind() != expected.type.kind()) {
      return false;
    }
    return text.equals(expected.text) || type.isBareNumeric() && isNear(expected);
  }

  /**
   * True if two numbers differ by no more than rounding does: by one in the last place of the
   * shorter numeric, or in the fifteenth digit of a float.
   */
  boolean isNear(Outcome expected) {
    if (!isFiniteNumber() || !expected.isFiniteNumber() || type.kind() != expected.type.kind()) {
      return false;
    }
    BigDecimal wanted = new BigDecimal(expected.text);
    BigDecimal error = new BigDecimal(text).subtract(wanted).abs();
    if (type.kind().isFloat()) {
      return error.compareTo(wanted.abs().movePointLeft(15)) <= 0;
    }
    return error.movePointRight(Math.min(type.scale(), wanted.scale())).compareTo(BigDecimal.ONE)
        < 0;
  }

  /** True if this is a numeric with more whole digits than a type has room for. */
  boolean overflows(SqlType target) {
    return isFiniteNumber()
        && target.kind() == TypeKind.NUMERIC
        && new BigDecimal(text)
                .abs()
                .compareTo(BigDecimal.TEN.pow(SqlType.MAX_PRECISION - target.scale()))
            >= 0;
  }

  private boolean isFiniteNumber() {
    return type != null && type.kind().isNumber() && text != null && text.matches("-?\\d.*");
  }

  @Override
  public String toString() {
    if (type == null) {
      return "error " + text;
    }
    return type.kind().sqlName() + (text == null ? " null" : " '" + text + "'");
  }
}
