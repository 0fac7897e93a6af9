package dev.freshet.engine.expression.resolve;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Resolves what no fixed signature describes: forms over any type, or any number of arguments. */
public final class SpecialForms {
  private SpecialForms() {}

  /** Empty if the name, with this many arguments, is not a special form. */
  public static Optional<Expression> resolve(String name, List<Expression> arguments) {
    if (arguments.isEmpty()) {
      return Optional.empty();
    }
    Expression resolved = variadic(name, arguments);
    if (resolved == null && arguments.size() == 1) {
      resolved = unary(name, arguments.get(0));
    } else if (resolved == null && arguments.size() == 2) {
      resolved = binary(name, arguments.get(0), arguments.get(1));
    }
    return Optional.ofNullable(resolved);
  }

  private static Expression variadic(String name, List<Expression> arguments) {
    switch (name) {
      case "and":
      case "or":
        return junction(name, arguments);
      case "case":
        return searchedCase(arguments);
      case "coalesce":
      case "greatest":
      case "least":
        List<Expression> unified = Casts.unify(arguments);
        if (!"coalesce".equals(name)) {
          unified.get(0).type().requireEquality();
        }
        return new Call(name, unified, unified.get(0).type());
      case "in":
        return in(arguments.get(0), arguments.subList(1, arguments.size()));
      case "between":
        return arguments.size() == 3 ? between(arguments) : null;
      case "concat":
        return new Call(name, map(arguments, SpecialForms::known), SqlType.TEXT);
      case "concat_ws":
      case "format":
        return isString(arguments.get(0))
            ? new Call(name, map(arguments, SpecialForms::known), SqlType.TEXT)
            : null;
      case "num_nulls":
      case "num_nonnulls":
        return new Call(name, map(arguments, SpecialForms::known), SqlType.INTEGER);
      default:
        return null;
    }
  }

  private static Expression unary(String name, Expression value) {
    switch (name) {
      case "not":
      case "is_true":
      case "is_false":
        return test(name, List.of(condition(name, value)));
      case "is_null":
        return test(name, List.of(known(value)));
      case "is_not_true":
      case "is_not_false":
      case "is_not_null":
        return unary("not", unary(name.replace("_not", ""), value));
      case "+":
        return value.type().kind().isNumber() ? value : null;
      case "limit_count":
      case "offset_count":
        return new Call(name, List.of(Casts.implicit(value, SqlType.BIGINT)), SqlType.BIGINT);
      case "date":
        return Casts.explicit(value, SqlType.DATE);
      case "age":
        boolean local = value.type().kind() == TypeKind.TIMESTAMP;
        Expression today = Functions.call("current_date");
        return Functions.call(
            name, Casts.toKind(today, local ? TypeKind.TIMESTAMP : TypeKind.TIMESTAMPTZ), value);
      default:
        return null;
    }
  }

  private static Expression binary(String name, Expression left, Expression right) {
    switch (name) {
      case "=":
      case "<>":
      case "<":
      case "<=":
      case ">":
      case ">=":
        return test(name, comparable(name, left, right));
      case "!=":
        return binary("<>", left, right);
      case "is_distinct_from":
        // A planner matches rows on columns of any type with this, so json counts by its text.
        boolean json =
            left.type().element().kind() == TypeKind.JSON && left.type().equals(right.type());
        return test(name, json ? List.of(left, right) : comparable("=", left, right));
      case "is_not_distinct_from":
        return unary("not", binary("is_distinct_from", left, right));
      case "nullif":
        List<Expression> pair = comparable("=", left, right);
        return new Call(name, pair, pair.get(0).type());
      case "single_row":
        return new Call(name, List.of(Casts.implicit(left, SqlType.BIGINT), right), right.type());
      case "||":
        return isString(left) == isString(right)
                || hasOwnConcatenation(left, right)
                || hasOwnConcatenation(right, left)
            ? null
            : Overloads.resolve(
                name, map(List.of(left, right), side -> Casts.toKind(side, TypeKind.TEXT)));
      default:
        return null;
    }
  }

  /** Two operands of types that {@code Ordering} compares, cast only where it needs that. */
  private static List<Expression> comparable(String operator, Expression left, Expression right) {
    List<Expression> pair = List.of(left, right);
    if (!canCompare(left.type(), right.type())) {
      throw Overloads.undefined(operator, pair);
    }
    Set<TypeKind> kinds = EnumSet.of(left.type().kind(), right.type().kind());
    TypeKind common = CommonType.of(List.of(left.type(), right.type())).kind();
    if (common == TypeKind.ARRAY) {
      return Casts.unify(pair);
    }
    if (kinds.contains(TypeKind.CHAR)) {
      // Trailing spaces count only against text.
      TypeKind compared = kinds.contains(TypeKind.TEXT) ? TypeKind.TEXT : TypeKind.CHAR;
      return map(pair, side -> Casts.toKind(side, compared));
    }
    boolean anyUnknown = kinds.contains(TypeKind.UNKNOWN);
    if (!anyUnknown
        && !common.isFloat()
        && common != TypeKind.TIMESTAMPTZ
        && common != TypeKind.INTERVAL) {
      return pair;
    }
    boolean mixedReal = common == TypeKind.REAL && kinds.size() > 1 && !anyUnknown;
    return map(pair, side -> Casts.toKind(side, mixedReal ? TypeKind.DOUBLE : common));
  }

  private static boolean canCompare(SqlType left, SqlType right) {
    return CommonType.exists(left, right)
        && left.element().kind() != TypeKind.JSON
        && right.element().kind() != TypeKind.JSON;
  }

  private static Expression between(List<Expression> arguments) {
    Expression value = arguments.get(0);
    return junction(
        "and",
        List.of(binary(">=", value, arguments.get(1)), binary("<=", value, arguments.get(2))));
  }

  private static Expression in(Expression value, List<Expression> items) {
    if (items.size() < 2) {
      return items.isEmpty() ? Constants.of(false) : binary("=", value, items.get(0));
    }
    List<Expression> arguments = new ArrayList<>(List.of(value));
    for (Expression item : items) {
      if (!canCompare(value.type(), item.type())) {
        throw Overloads.undefined("=", List.of(value, item));
      }
      arguments.add(item);
    }
    return test("in", Casts.unify(arguments));
  }

  private static Expression junction(String name, List<Expression> arguments) {
    List<Expression> parts = new ArrayList<>();
    for (Expression argument : arguments) {
      if (argument instanceof Call && name.equals(((Call) argument).name())) {
        parts.addAll(((Call) argument).arguments());
      } else {
        parts.add(condition(name, argument));
      }
    }
    return parts.size() == 1 ? parts.get(0) : test(name, parts);
  }

  private static Expression searchedCase(List<Expression> arguments) {
    int branches = arguments.size() / 2;
    List<Expression> results = new ArrayList<>();
    for (int i = 0; i < branches; i++) {
      results.add(arguments.get(2 * i + 1));
    }
    results.add(
        arguments.size() % 2 == 1 ? arguments.get(2 * branches) : Literal.ofNull(SqlType.UNKNOWN));
    results = Casts.unify(results);
    List<Expression> resolved = new ArrayList<>();
    for (int i = 0; i < branches; i++) {
      resolved.add(condition("case/when", arguments.get(2 * i)));
      resolved.add(results.get(i));
    }
    resolved.add(results.get(branches));
    return new Call("case", resolved, results.get(0).type());
  }

  private static Expression condition(String form, Expression value) {
    if (!Coercion.IMPLICIT.allows(value.type(), SqlType.BOOLEAN)) {
      String keyword = form.toUpperCase(Locale.ROOT).replace('_', ' ');
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          "argument of " + keyword + " must be type boolean, not type " + value.type().name());
    }
    return Casts.toKind(value, TypeKind.BOOLEAN);
  }

  static Expression known(Expression value) {
    return value.type().kind() == TypeKind.UNKNOWN ? Casts.toKind(value, TypeKind.TEXT) : value;
  }

  private static boolean isString(Expression value) {
    return Coercion.IMPLICIT.allows(value.type(), SqlType.TEXT);
  }

  private static boolean hasOwnConcatenation(Expression value, Expression other) {
    TypeKind kind = value.type().kind();
    return kind == TypeKind.BYTEA
        || kind == TypeKind.JSONB && other.type().kind() == TypeKind.UNKNOWN;
  }

  private static Expression test(String name, List<Expression> arguments) {
    return new Call(name, arguments, SqlType.BOOLEAN);
  }

  private static List<Expression> map(List<Expression> values, UnaryOperator<Expression> change) {
    return values.stream().map(change).collect(Collectors.toList());
  }
}
