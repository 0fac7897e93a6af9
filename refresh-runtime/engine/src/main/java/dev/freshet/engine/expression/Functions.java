package dev.freshet.engine.expression;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.resolve.ArrayForms;
import dev.freshet.engine.expression.resolve.JsonForms;
import dev.freshet.engine.expression.resolve.Overloads;
import dev.freshet.engine.expression.resolve.SpecialForms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds calls of functions, operators and special forms, as PostgreSQL resolves them.
 *
 * <p>Functions and operators go by PostgreSQL's names, such as {@code btrim}, {@code +} or {@code
 * ~*}. Forms with a syntax of their own are:
 *
 * <ul>
 *   <li>{@code and} and {@code or}, of any number of arguments, and {@code not};
 *   <li>{@code is_null}, {@code is_true}, {@code is_false} and {@code is_distinct_from}, and each
 *       with {@code is_not_};
 *   <li>{@code case(when, then, ...[, else])}, {@code between(x, low, high)}, {@code in(x, ...)};
 *   <li>{@code like}, {@code ilike} and {@code similar}, of {@code (x, pattern[, escape])};
 *   <li>{@code extract(field, x)}, {@code position(needle, haystack)}, {@code timezone(zone, x)};
 *   <li>{@code array(x, ...)}, {@code subscript(array, index)} and {@code slice(array, from, to)};
 *   <li>an operator and {@code any} or {@code all}, as in {@code "= any"}, of {@code (x, array)};
 *   <li>{@code json_array_of(array)}, which spells an array as {@code json_agg} does;
 *   <li>{@code json_row_of(name, value, ...)}, which spells an object as {@code row_to_json} does;
 *   <li>{@code limit_count(n)} and {@code offset_count(n)}, which fail if n is negative;
 *   <li>{@code single_row(count, x)}, the value of a scalar subquery, which fails if count exceeds
 *       1.
 * </ul>
 *
 * <p>The two sides of a comparison may keep different types, such as integer and numeric. {@link
 * Casts#unify} gives them one.
 */
public final class Functions {
  private static final Set<String> CLOCK_READERS =
      Set.of(
          "now",
          "current_timestamp",
          "transaction_timestamp",
          "statement_timestamp",
          "current_date",
          "localtime",
          "localtimestamp");

  private static final Map<String, SqlType> VOLATILE_FUNCTIONS =
      Map.of(
          "random",
          SqlType.DOUBLE,
          "gen_random_uuid",
          SqlType.of(TypeKind.UUID),
          "clock_timestamp",
          SqlType.TIMESTAMPTZ);

  private static final Set<String> SET_FUNCTIONS =
      Set.of(
          "unnest",
          "generate_series",
          "generate_subscripts",
          "json_array_elements",
          "json_array_elements_text",
          "json_each",
          "json_each_text",
          "json_object_keys",
          "jsonb_array_elements",
          "jsonb_array_elements_text",
          "jsonb_each",
          "jsonb_each_text",
          "jsonb_object_keys",
          "regexp_matches",
          "regexp_split_to_table",
          "string_to_table");

  private Functions() {}

  /** Adds implicit casts and types the result, or throws if nothing of this name takes them. */
  public static Expression call(String name, List<Expression> arguments) {
    if (returnsSet(name)) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "the set-returning function " + name + " is not allowed here");
    }
    return resolve(name, arguments);
  }

  /** Whether a name is that of a function which gives rows rather than a value. */
  public static boolean returnsSet(String name) {
    return SET_FUNCTIONS.contains(name);
  }

  /**
   * A call of a function that {@link #returnsSet}. Its value is an array of the rows; that of
   * {@code json_each} has only the values, whose keys {@code json_object_keys} gives.
   */
  public static Expression callSet(String name, List<Expression> arguments) {
    return resolve(name, arguments);
  }

  /** The value of a row, from an element of what {@link #callSet} gave. */
  public static Expression rowOfSet(String name, Expression element) {
    return "regexp_matches".equals(name)
        ? Casts.explicit(element, SqlType.arrayOf(SqlType.TEXT))
        : element;
  }

  /** Whether a name is that of a function, without arguments, which gives a new value each time. */
  public static boolean isVolatile(String name) {
    return VOLATILE_FUNCTIONS.containsKey(name);
  }

  /**
   * A call of a function that {@link #isVolatile(String) is volatile}.
   *
   * @param site tells it from the query's other calls, because equal expressions share a value
   */
  public static Expression callVolatile(String name, int site) {
    return new Call(name, List.of(Literal.of(SqlType.INTEGER, site)), VOLATILE_FUNCTIONS.get(name));
  }

  public static boolean isVolatile(Expression expression) {
    return calls(expression, VOLATILE_FUNCTIONS.keySet());
  }

  private static Expression resolve(String name, List<Expression> arguments) {
    return ArrayForms.resolve(name, arguments)
        .or(() -> JsonForms.resolve(name, arguments))
        .or(() -> SpecialForms.resolve(name, arguments))
        .orElseGet(() -> Overloads.resolve(name, arguments));
  }

  public static Expression call(String name, Expression... arguments) {
    return call(name, List.of(arguments));
  }

  /** False if the same row may later give another value. */
  public static boolean isDeterministic(Expression expression) {
    return !calls(expression, CLOCK_READERS) && !isVolatile(expression);
  }

  private static boolean calls(Expression expression, Set<String> names) {
    if (!(expression instanceof Call)) {
      return false;
    }
    Call call = (Call) expression;
    boolean found = names.contains(call.name());
    for (Expression argument : call.arguments()) {
      found |= calls(argument, names);
    }
    return found;
  }

  /** The parts of a condition that must all be true, however its ANDs nest. */
  public static List<Expression> conjuncts(Expression condition) {
    if (!(condition instanceof Call) || !"and".equals(((Call) condition).name())) {
      return List.of(condition);
    }
    List<Expression> conjuncts = new ArrayList<>();
    for (Expression argument : ((Call) condition).arguments()) {
      conjuncts.addAll(conjuncts(argument));
    }
    return conjuncts;
  }
}
