package dev.freshet.e2e.fuzz;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Aggregate calls. Each reads a column of its own query, or else it would belong to an outer one.
 */
final class Aggregates {
  private final Dice dice;
  private final Scalars scalars;

  Aggregates(Dice dice, Scalars scalars) {
    this.dice = dice;
    this.scalars = scalars;
  }

  /** A call for GROUP BY. */
  Value grouped(Type type, Scope rows) {
    String distinct = dice.maybe(25, () -> "DISTINCT ");
    String filter = filter(rows);
    Optional<String> ordered =
        dice.percent(type == Type.INTEGER || type == Type.NUMERIC ? 15 : 60)
            ? ordered(type, rows, distinct, filter)
            : Optional.empty();
    return new Value(ordered.orElseGet(() -> unordered(type, rows, distinct, filter)), type);
  }

  /** A call over a window, whose result does not depend on the order inside the frame. */
  String over(Type type, Scope rows, String window) {
    return unordered(type, rows, "", filter(rows) + " OVER " + window);
  }

  private String filter(Scope rows) {
    return dice.maybe(
        15,
        () ->
            String.format(
                " FILTER (WHERE %s IS NULL OR %s)",
                dice.pick(rows.columns).sql, scalars.condition(rows)));
  }

  private String unordered(Type type, Scope rows, String distinct, String suffix) {
    Function<Type, String> call = of -> "(" + distinct + argument(of, rows) + ")" + suffix;
    if (type == Type.BOOLEAN) {
      return dice.oneOf("bool_and", "bool_or") + call.apply(type);
    }
    if (type == Type.INTEGER && dice.percent(70)) {
      switch (dice.between(1, 3)) {
        case 1:
          return "count(*)" + suffix;
        case 2:
          return "count" + call.apply(dice.pick(rows.columns).type);
        default:
          return "(sum" + call.apply(type) + ")::bigint";
      }
    }
    if (type == Type.NUMERIC && dice.percent(80)) {
      String function =
          dice.oneOf(
              "sum", "sum", "avg", "avg", "var_pop", "var_samp", "stddev_pop", "stddev_samp");
      // A quotient's last places differ by design, and must not decide a later comparison.
      return "round("
          + function
          + call.apply(dice.percent(50) ? type : Type.INTEGER)
          + " + 0.0, 3)";
    }
    return dice.oneOf("min", "max") + call.apply(type);
  }

  private Optional<String> ordered(Type type, Scope rows, String distinct, String filter) {
    String fraction = dice.oneOf("0", "0.25", "0.5", "0.75", "1");
    switch (type) {
      case TEXT:
        return Optional.of(
            "string_agg(" + sorted(argument(type, rows), ", ','", rows, distinct) + ")" + filter);
      case ARRAY:
        return Optional.of(
            "array_agg("
                + sorted(argument(Type.INTEGER, rows) + "::int", "", rows, distinct)
                + ")"
                + filter);
      case NUMERIC:
        return Optional.of(
            String.format(
                "(percentile_cont(%s) WITHIN GROUP (ORDER BY %s)%s)::numeric(20,2)",
                fraction, dice.sortKeys(List.of(argument(Type.INTEGER, rows))), filter));
      case BOOLEAN:
        return Optional.empty();
      default:
        return Optional.of(
            String.format(
                "%s WITHIN GROUP (ORDER BY %s)%s",
                dice.percent(70) ? "percentile_disc(" + fraction + ")" : "mode()",
                dice.sortKeys(List.of(argument(type, rows))),
                filter));
    }
  }

  private String sorted(String value, String separator, Scope rows, String distinct) {
    List<String> keys = Value.texts(dice.some(0, distinct.isEmpty() ? 2 : 0, rows.columns));
    keys.add(value);
    return distinct + value + separator + " ORDER BY " + dice.sortKeys(keys);
  }

  private String argument(Type type, Scope rows) {
    List<Value> own = Value.ofType(type, rows.columns);
    if (own.isEmpty() || dice.percent(20)) {
      return String.format(
          "CASE WHEN %s IS NOT NULL THEN %s END",
          dice.pick(rows.columns).sql, scalars.value(type, rows));
    }
    return dice.pick(own).sql;
  }
}
