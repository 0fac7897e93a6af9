package dev.freshet.engine.expression.resolve;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.data.value.ArrayCodec;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Resolves the functions and operators that take arrays of any type. */
public final class ArrayForms {
  private static final Pattern QUANTIFIED = Pattern.compile("(.+) (any|all)");

  /**
   * For each name, its parameter lists. In those, A is an array and E is a value, all of one
   * element type; I is an integer, and T is text.
   */
  private static final Map<String, String> PARAMETERS =
      Map.ofEntries(
          Map.entry("cardinality", "A"),
          Map.entry("unnest", "A"),
          Map.entry("array_ndims", "A"),
          Map.entry("array_length", "AI"),
          Map.entry("array_lower", "AI"),
          Map.entry("array_upper", "AI"),
          Map.entry("subscript", "AI"),
          Map.entry("slice", "AII"),
          Map.entry("array_to_string", "AT ATT"),
          Map.entry("array_append", "AE"),
          Map.entry("array_prepend", "EA"),
          Map.entry("array_cat", "AA"),
          Map.entry("array_remove", "AE"),
          Map.entry("array_replace", "AEE"),
          Map.entry("array_position", "AE AEI"),
          Map.entry("array_positions", "AE"),
          Map.entry("generate_subscripts", "AI"),
          Map.entry("@>", "AA"),
          Map.entry("<@", "AA"),
          Map.entry("&&", "AA"));

  private ArrayForms() {}

  /** Empty if this is no such call. */
  public static Optional<Expression> resolve(String name, List<Expression> arguments) {
    Matcher quantified = QUANTIFIED.matcher(name);
    if (quantified.matches() && arguments.size() == 2) {
      return Optional.of(quantified(name, quantified.group(1), arguments.get(0), arguments.get(1)));
    }
    if ("array".equals(name)) {
      return Optional.of(constructor(arguments));
    }
    if ("subscript".equals(name) || "slice".equals(name)) {
      return subscripted(name, arguments);
    }
    if ("||".equals(name)
        && arguments.size() == 2
        && (isArray(arguments.get(0)) || isArray(arguments.get(1)))) {
      String function =
          !mayBeArray(arguments.get(0))
              ? "array_prepend"
              : mayBeArray(arguments.get(1)) ? "array_cat" : "array_append";
      return declared(function, arguments);
    }
    return PARAMETERS.containsKey(name) ? declared(name, arguments) : Optional.empty();
  }

  private static Expression constructor(List<Expression> elements) {
    if (elements.isEmpty()) {
      throw new FreshetException(
          SqlState.INDETERMINATE_DATATYPE,
          "cannot determine type of empty array: cast it, as in ARRAY[]::integer[]");
    }
    List<Expression> unified = Casts.unify(elements);
    return new Call("array", unified, SqlType.arrayOf(unified.get(0).type()));
  }

  private static Optional<Expression> subscripted(String name, List<Expression> arguments) {
    SqlType type = arguments.get(0).type();
    if (type.kind() == TypeKind.JSONB && "subscript".equals(name)) {
      return Optional.empty();
    }
    if (!type.isArray()) {
      throw new FreshetException(
          SqlState.DATATYPE_MISMATCH,
          "cannot " + name + " type " + type.name() + " because it is not an array");
    }
    List<Expression> converted = new ArrayList<>(arguments.subList(0, 1));
    for (Expression index : arguments.subList(1, arguments.size())) {
      converted.add(Casts.assignment(index, SqlType.INTEGER));
    }
    return declared(name, converted);
  }

  private static Optional<Expression> declared(String name, List<Expression> arguments) {
    for (String parameters : PARAMETERS.get(name).split(" ")) {
      if (parameters.length() == arguments.size() && takes(parameters, arguments)) {
        List<Expression> converted = convert(parameters, arguments);
        return Optional.of(
            new Call(
                name, converted, resultType(name, converted.get(parameters.indexOf('A')).type())));
      }
    }
    return Optional.empty();
  }

  private static boolean takes(String parameters, List<Expression> arguments) {
    SqlType first = null;
    for (int i = 0; i < parameters.length(); i++) {
      char parameter = parameters.charAt(i);
      SqlType given = arguments.get(i).type();
      if (parameter == 'I' || parameter == 'T') {
        if (!Coercion.IMPLICIT.allows(given, parameter == 'I' ? SqlType.INTEGER : SqlType.TEXT)) {
          return false;
        }
      } else if (given.kind() != TypeKind.UNKNOWN) {
        first = first == null ? given.element() : first;
        if (given.isArray() != (parameter == 'A') || !CommonType.exists(first, given.element())) {
          return false;
        }
      }
    }
    return first != null;
  }

  /** Twice over, because a quoted number has no scale until it has been read. */
  private static List<Expression> convert(String parameters, List<Expression> arguments) {
    return convert(parameters, convert(parameters, arguments, Casts::toKindOf), Casts::implicit);
  }

  private static List<Expression> convert(
      String parameters,
      List<Expression> arguments,
      BiFunction<Expression, SqlType, Expression> cast) {
    List<SqlType> elements = new ArrayList<>();
    for (int i = 0; i < parameters.length(); i++) {
      if ("AE".indexOf(parameters.charAt(i)) >= 0) {
        elements.add(arguments.get(i).type().element());
      }
    }
    SqlType element = CommonType.of(elements);
    List<SqlType> targets =
        List.of(SqlType.arrayOf(element), element, SqlType.INTEGER, SqlType.TEXT);
    List<Expression> converted = new ArrayList<>();
    for (int i = 0; i < parameters.length(); i++) {
      converted.add(
          cast.apply(arguments.get(i), targets.get("AEIT".indexOf(parameters.charAt(i)))));
    }
    return converted;
  }

  private static SqlType resultType(String name, SqlType array) {
    switch (name) {
      case "subscript":
        return array.element();
      case "array_to_string":
        return SqlType.TEXT;
      case "unnest":
      case "slice":
      case "array_append":
      case "array_prepend":
      case "array_cat":
        return array;
      case "generate_subscripts":
        return SqlType.arrayOf(SqlType.INTEGER);
      case "array_positions":
        array.requireEquality();
        return SqlType.arrayOf(SqlType.INTEGER);
      case "array_replace":
      case "array_remove":
        array.requireEquality();
        return array;
      case "array_position":
        array.requireEquality();
        return SqlType.INTEGER;
      case "@>":
      case "<@":
      case "&&":
        array.requireEquality();
        return SqlType.BOOLEAN;
      default:
        return SqlType.INTEGER;
    }
  }

  /** The operator is resolved for one element, which tells the types that both sides need. */
  private static Expression quantified(
      String name, String operator, Expression value, Expression array) {
    if (!mayBeArray(array)) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side");
    }
    Expression element =
        isArray(array)
            ? new ColumnReference(0, array.type().element())
            : Literal.ofNull(SqlType.UNKNOWN);
    Call test = (Call) Functions.call(operator, value, element);
    if (!test.type().equals(SqlType.BOOLEAN)) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires operator to yield boolean");
    }
    Expression tested = test.arguments().get(0);
    Expression items = Constants.fold(Casts.toKindOf(array, SqlType.arrayOf(test.argumentType(1))));
    String canonical = test.name() + name.substring(operator.length());
    boolean membership = "= any".equals(canonical) || "<> all".equals(canonical);
    if (!membership || !(items instanceof Literal) || ((Literal) items).isNull()) {
      return new Call(canonical, List.of(tested, items), SqlType.BOOLEAN);
    }
    Expression member = in(tested, (Literal) items);
    return "= any".equals(canonical) ? member : Functions.call("not", member);
  }

  /** IN looks its constants up in a hash table. */
  private static Expression in(Expression value, Literal array) {
    Vector elements = new ArrayCodec(array.type()).elements(array.value(), 0);
    List<Expression> arguments = new ArrayList<>(List.of(value));
    for (int i = 0; i < elements.size(); i++) {
      arguments.add(new Literal(array.type().element(), elements.gather(new int[] {i}, 1)));
    }
    return Functions.call("in", arguments);
  }

  private static boolean isArray(Expression value) {
    return value.type().isArray();
  }

  private static boolean mayBeArray(Expression value) {
    return isArray(value) || value.type().kind() == TypeKind.UNKNOWN;
  }
}
