package dev.freshet.e2e.fuzz;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Expressions that cannot fail, with subqueries while the query may still scan a table. */
final class Scalars {
  private final Dice dice;
  private final Queries queries;

  Scalars(Dice dice, Queries queries) {
    this.dice = dice;
    this.queries = queries;
  }

  String value(Type type, Scope scope) {
    if (dice.percent(72)) {
      return scope.leaf(dice, type);
    }
    if (queries.mayScan() && dice.percent(35)) {
      return "(" + queries.singleValue(type, scope) + ")";
    }
    switch (dice.between(1, 9)) {
      case 1:
        return type.constantOrNull(dice);
      case 2:
        return String.format(
            "%s(%s, %s)",
            dice.oneOf("coalesce", "coalesce", "greatest", "least"),
            value(type, scope),
            operand(type, scope));
      case 3:
        return String.format(
            "CASE WHEN %s THEN %s%s END",
            condition(scope),
            value(type, scope),
            dice.maybe(70, () -> " ELSE " + operand(type, scope)));
      default:
        return computed(type, scope);
    }
  }

  private String operand(Type type, Scope scope) {
    return dice.percent(50) ? type.constant(dice) : value(type, scope);
  }

  private String computed(Type type, Scope scope) {
    switch (type) {
      case INTEGER:
        return dice.percent(15)
            ? fill(scope, "length(%s)", Type.TEXT)
            : fill(
                scope,
                dice.oneOf(
                    "(%s + %s)",
                    "(%s - %s)", "(%s %% 3 * %s)", "(%s / nullif(%s, 0))", "nullif(%s, %s)"),
                type,
                type);
      case NUMERIC:
        return fill(scope, dice.oneOf("(%s + %s)", "round(%s - %s, 1)"), type, Type.INTEGER);
      case TEXT:
        return fill(
            scope,
            dice.oneOf("(left(%s, 1) || %s::text)", "substr(%s, (%s %% 2)::int + 1)"),
            type,
            Type.INTEGER);
      case BOOLEAN:
        return "(" + condition(scope) + ")";
      case DATE:
        return fill(scope, "(%s + (%s %% 4)::int)", type, Type.INTEGER);
      case ARRAY:
        return fill(scope, "ARRAY[%s::int, %s::int]", Type.INTEGER, Type.INTEGER);
      default:
        return type.constant(dice);
    }
  }

  private String fill(Scope scope, String template, Type... types) {
    Object[] arguments = new Object[types.length];
    Arrays.setAll(arguments, i -> i == 0 ? value(types[i], scope) : operand(types[i], scope));
    return String.format(template, arguments);
  }

  String condition(Scope scope) {
    if (queries.mayScan() && dice.percent(30)) {
      return subqueryCondition(scope);
    }
    Optional<String> onClock = dice.percent(8) ? onClock(scope) : Optional.empty();
    if (onClock.isPresent()) {
      return onClock.get();
    }
    Type type = comparedType(scope);
    switch (dice.between(1, 14)) {
      case 1:
        return "(" + condition(scope) + " AND " + condition(scope) + ")";
      case 2:
      case 3:
        return "(" + condition(scope) + " OR " + condition(scope) + ")";
      case 4:
        return String.format(
            dice.oneOf("NOT (%s)", "(%s) IS NOT TRUE", "(%s) IS NOT FALSE"), condition(scope));
      case 5:
        return value(type, scope) + dice.oneOf(" IS NULL", " IS NOT NULL", " IS NOT NULL");
      case 6:
        return fill(scope, "%s" + dice.oneOf("", " NOT") + " IN (%s, %s)", type, type, type);
      case 7:
        return fill(scope, "%s IS" + dice.oneOf("", " NOT") + " DISTINCT FROM %s", type, type);
      default:
        return type == Type.ARRAY && dice.percent(50)
            ? fill(
                scope,
                "%s " + comparison() + dice.oneOf(" ANY", " ALL") + " (%s || 3)",
                Type.INTEGER,
                type)
            : fill(scope, "%s " + comparison() + " %s", type, type);
    }
  }

  /** Compares a date column with the clock, if there is one. */
  Optional<String> onClock(Scope scope) {
    List<Value> dates = Value.ofType(Type.DATE, scope.columns);
    if (dates.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            dice.oneOf(
                "%s = current_date",
                "%s < current_date",
                "%s >= current_date - 1",
                "now() - interval '30 hours' < %s",
                "now() >= %s + 1",
                "%s BETWEEN current_date - 1 AND now()"),
            dice.pick(dates).sql));
  }

  private String subqueryCondition(Scope scope) {
    Type type = comparedType(scope);
    String not = dice.oneOf("", "NOT ");
    switch (dice.between(1, 7)) {
      case 1:
      case 2:
        return not + "EXISTS (" + queries.query(List.of(type), scope) + ")";
      case 3:
      case 4:
        return String.format(
            "%2$s %3$sIN (%1$s)", queries.query(List.of(type), scope), value(type, scope), not);
      case 5:
        return String.format(
            "(%2$s, %3$s) %4$sIN (%1$s)",
            queries.query(List.of(type, Type.INTEGER), scope),
            value(type, scope),
            value(Type.INTEGER, scope),
            not);
      default:
        return String.format(
            "%2$s %3$s %4$s (%1$s)",
            queries.query(List.of(type), scope),
            value(type, scope),
            comparison(),
            dice.oneOf("ANY", "ALL"));
    }
  }

  private Type comparedType(Scope scope) {
    return scope.columns.isEmpty() ? Type.INTEGER : dice.pick(scope.columns).type;
  }

  String comparison() {
    return dice.oneOf("=", "<>", "<>", "<", "<=", "<=", ">", ">=", ">=");
  }

  /** Compares a column from each side, if they have a type in common. */
  Optional<String> link(List<Value> left, String operator, List<Value> right) {
    for (Value first : dice.shuffled(left)) {
      List<Value> partners = Value.ofType(first.type, right);
      if (first.type == Type.NUMERIC) {
        partners = Value.concat(partners, Value.ofType(Type.INTEGER, right));
      }
      if (!partners.isEmpty()) {
        return Optional.of(first.sql + " " + operator + " " + dice.pick(partners).sql);
      }
    }
    return Optional.empty();
  }
}
