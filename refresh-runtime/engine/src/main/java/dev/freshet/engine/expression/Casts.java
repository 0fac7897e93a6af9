package dev.freshet.engine.expression;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.Integers;
import dev.freshet.engine.expression.resolve.Coercion;
import dev.freshet.engine.expression.resolve.CommonType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Converts between types. Each method throws if PostgreSQL has no such cast in that setting. */
public final class Casts {
  /** The name of a call that converts its argument to its own type. */
  public static final String NAME = "cast";

  private Casts() {}

  /**
   * A cast that the user wrote. It cuts text to a varchar's length. A number cast to plain {@code
   * numeric} keeps its own places, so the result's type may not be the target.
   */
  public static Expression explicit(Expression value, SqlType target) {
    TypeKind source = value.type().kind();
    if (!Coercion.EXPLICIT.allows(source, target.kind())) {
      throw new FreshetException(
          SqlState.CANNOT_CAST,
          "cannot cast type " + source.sqlName() + " to " + target.kind().sqlName());
    }
    if (target.equals(SqlType.NUMERIC)) {
      return toKind(value, TypeKind.NUMERIC);
    }
    if (target.kind() == TypeKind.VARCHAR && target.length() > 0 && !target.equals(value.type())) {
      Expression length = Literal.of(SqlType.INTEGER, target.length());
      return convert(Functions.call("left", convert(value, SqlType.TEXT), length), target);
    }
    return convert(value, target);
  }

  /** The cast of a value that is stored in a column. The result has exactly the target type. */
  public static Expression assignment(Expression value, SqlType target) {
    return coerce(value, target, Coercion.ASSIGNMENT);
  }

  /** A cast that needs no asking, as to a {@link #commonType}. It gives exactly the target type. */
  public static Expression implicit(Expression value, SqlType target) {
    return coerce(value, target, Coercion.IMPLICIT);
  }

  /** The type of a column made of values of these types, as in UNION; text if all are unknown. */
  public static SqlType commonType(List<SqlType> types) {
    return CommonType.of(types);
  }

  /** The values cast to their common type, in which a quoted number keeps all of its places. */
  public static List<Expression> unify(List<Expression> values) {
    TypeKind kind = commonType(typesOf(values)).kind();
    List<Expression> unified = new ArrayList<>();
    for (Expression value : values) {
      boolean quoted = value.type().kind() == TypeKind.UNKNOWN;
      unified.add(quoted ? toKind(value, kind) : value);
    }
    SqlType common = commonType(typesOf(unified));
    unified.replaceAll(value -> convert(value, common));
    return unified;
  }

  /** Converts to a kind, with the modifiers that lose the least. The caller checks that it may. */
  public static Expression toKind(Expression value, TypeKind kind) {
    TypeKind source = value.type().kind();
    if (source == kind) {
      return value;
    }
    if (kind != TypeKind.NUMERIC) {
      return convert(value, SqlType.of(kind));
    }
    if (value instanceof Literal && (source == TypeKind.UNKNOWN || source.isInteger())) {
      String text = ((Literal) value).text();
      return text == null ? Literal.ofNull(SqlType.numeric(1, 0)) : Constants.numeric(text);
    }
    if (source.isInteger()) {
      return convert(value, SqlType.numeric(Integers.digits(source), 0));
    }
    return convert(
        value, source.isFloat() ? SqlType.bareNumeric(SqlType.QUOTIENT_SCALE) : SqlType.NUMERIC);
  }

  private static Expression coerce(Expression value, SqlType target, Coercion setting) {
    if (!setting.allows(value.type().kind(), target.kind())) {
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          String.format(
              "expected type %s but the expression is of type %s",
              target.kind().sqlName(), value.type().kind().sqlName()));
    }
    return convert(value, target);
  }

  private static Expression convert(Expression value, SqlType target) {
    if (value.type().equals(target)) {
      return value;
    }
    Call cast = new Call(NAME, List.of(value), target);
    if (!(value instanceof Literal)) {
      return cast;
    }
    if (((Literal) value).isNull()) {
      return Literal.ofNull(target);
    }
    if (value.type().kind() != TypeKind.UNKNOWN) {
      return Constants.fold(cast);
    }
    // A quoted literal that is no value of its type is a mistake in the statement, rows or not.
    Literal parsed = Constants.evaluate(cast, Constants.NO_CONTEXT);
    return target.kind() == TypeKind.TIMESTAMPTZ ? cast : parsed;
  }

  private static List<SqlType> typesOf(List<Expression> values) {
    return values.stream().map(Expression::type).collect(Collectors.toList());
  }
}
