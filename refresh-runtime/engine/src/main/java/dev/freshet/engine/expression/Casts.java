package dev.freshet.engine.expression;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.value.Integers;
import dev.freshet.data.vector.BytesVector;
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
   * A cast that the user wrote. It cuts text to a declared length. A number cast to plain {@code
   * numeric} keeps its own places, so the result's type may not be the target.
   */
  public static Expression explicit(Expression value, SqlType target) {
    if (!Coercion.EXPLICIT.allows(value.type(), target)) {
      throw new FreshetException(
          SqlState.CANNOT_CAST, "cannot cast type " + value.type().name() + " to " + target.name());
    }
    SqlType element = target.element();
    if (element.equals(SqlType.NUMERIC)) {
      return toKindOf(value, target);
    }
    if (element.kind().isString() && element.length() > 0 && !target.equals(value.type())) {
      SqlType uncut = target.isArray() ? SqlType.arrayOf(SqlType.TEXT) : SqlType.TEXT;
      List<Expression> arguments =
          List.of(convert(value, uncut), Literal.of(SqlType.INTEGER, element.length()));
      return convert(
          new Call(target.isArray() ? "left_of_each" : "left", arguments, uncut), target);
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
    SqlType known = commonType(typesOf(values));
    List<Expression> unified = new ArrayList<>();
    for (Expression value : values) {
      boolean quoted = value.type().kind() == TypeKind.UNKNOWN;
      unified.add(quoted ? toKindOf(value, known) : value);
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
    if (kind == TypeKind.NUMERIC
        && value instanceof Literal
        && (source == TypeKind.UNKNOWN || source.isInteger())) {
      String text = ((Literal) value).text();
      return text == null ? Literal.ofNull(SqlType.numeric(1, 0)) : Constants.numeric(text);
    }
    return convert(value, roomiest(source, kind));
  }

  /** As {@link #toKind}, for the kind of a type or, if that is an array, of its elements. */
  public static Expression toKindOf(Expression value, SqlType model) {
    if (!model.isArray()) {
      return toKind(value, model.kind());
    }
    TypeKind source = value.type().element().kind();
    TypeKind kind = model.element().kind();
    if (value.type().isArray() && source == kind) {
      return value;
    }
    boolean quotedNumbers =
        kind == TypeKind.NUMERIC && source == TypeKind.UNKNOWN && value instanceof Literal;
    return convert(
        value,
        SqlType.arrayOf(
            quotedNumbers ? SqlType.bareNumeric(mostPlaces(value)) : roomiest(source, kind)));
  }

  private static SqlType roomiest(TypeKind source, TypeKind target) {
    if (target == TypeKind.NUMERIC && source.isInteger()) {
      return SqlType.numeric(Integers.digits(source), 0);
    }
    return target == TypeKind.NUMERIC && source.isFloat()
        ? SqlType.bareNumeric(SqlType.QUOTIENT_SCALE)
        : SqlType.of(target);
  }

  private static int mostPlaces(Expression quotedArray) {
    Literal texts = (Literal) convert(quotedArray, SqlType.arrayOf(SqlType.TEXT));
    BytesVector numbers =
        (BytesVector) new ArrayCodec(texts.type()).flatten(texts.value()).elements();
    int places = 0;
    for (int i = 0; i < numbers.size(); i++) {
      places =
          numbers.isNull(i)
              ? places
              : Math.max(places, Constants.numeric(numbers.string(i)).type().scale());
    }
    return places;
  }

  private static Expression coerce(Expression value, SqlType target, Coercion setting) {
    if (!setting.allows(value.type(), target)) {
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          String.format(
              "expected type %s but the expression is of type %s",
              target.name(), value.type().name()));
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
    return target.element().kind() == TypeKind.TIMESTAMPTZ ? cast : parsed;
  }

  private static List<SqlType> typesOf(List<Expression> values) {
    return values.stream().map(Expression::type).collect(Collectors.toList());
  }
}
