package dev.freshet.e2e.fuzz;

import java.util.ArrayList;
import java.util.List;

/** Single SELECTs with columns of given types. The scope given is that of the enclosing query. */
final class Selects {
  private final Dice dice;
  private final Scalars scalars;
  private final Sources sources;
  private final Aggregates aggregates;
  private final Windows windows;

  Selects(Dice dice, Queries queries) {
    this.dice = dice;
    scalars = new Scalars(dice, queries);
    sources = new Sources(dice, queries, scalars);
    aggregates = new Aggregates(dice, scalars);
    windows = new Windows(dice, aggregates);
  }

  String plain(List<Type> types, Scope enclosing) {
    Relation from = sources.from(enclosing);
    Scope rows = enclosing.nested(from.columns);
    String rest = fromWhere(from, rows);
    return "SELECT "
        + dice.maybe(15, () -> "DISTINCT ")
        + selectList(types, rows, List.of())
        + rest;
  }

  /** An aggregate without GROUP BY, which has exactly one row. */
  String total(Type type, Scope enclosing) {
    Relation from = sources.from(enclosing);
    Scope rows = enclosing.nested(from.columns);
    String rest = fromWhere(from, rows);
    return "SELECT " + aggregates.grouped(type, rows).sql + rest;
  }

  String grouped(List<Type> types, Scope enclosing) {
    boolean hasSets = dice.percent(25);
    // PostgreSQL 15 confuses two keys of grouping sets if it can see that they hold one value.
    Relation from = hasSets ? sources.opaque(enclosing) : sources.from(enclosing);
    Scope rows = enclosing.nested(from.columns);
    String rest = fromWhere(from, rows);
    List<Value> keys = dice.some(0, 3, from.columns);
    List<Value> calls = new ArrayList<>();
    types.forEach(type -> calls.add(aggregates.grouped(type, rows)));
    if (!keys.isEmpty()) {

      rest += " GROUP BY " + (hasSets ? groupingSets(keys) : Value.list(keys));
      if (hasSets) {
        calls.add(new Value("grouping(" + Value.list(dice.some(1, 3, keys)) + ")", Type.INTEGER));
      }
    }
    Scope groups = enclosing.nested(keys).withCalls(calls);
    String having = dice.maybe(25, () -> " HAVING " + scalars.condition(groups));
    return "SELECT " + selectList(types, groups, calls) + rest + having;
  }

  private String groupingSets(List<Value> keys) {
    if (dice.percent(55)) {
      String plain = dice.maybe(25, () -> dice.pick(keys).sql + ", ");
      return plain + dice.oneOf("ROLLUP (", "CUBE (") + Value.list(keys) + ")";
    }
    List<String> sets = dice.several(1, 2, () -> "(" + Value.list(dice.some(0, 2, keys)) + ")");
    return "GROUPING SETS (" + String.join(", ", sets) + ", (" + Value.list(keys) + "))";
  }

  String windowed(List<Type> types, Scope enclosing) {
    Relation from = sources.from(enclosing);
    Scope rows = enclosing.nested(from.columns);
    String rest = fromWhere(from, rows);
    List<Value> calls = windows.calls(types, rows);
    return "SELECT " + selectList(types, rows.withCalls(calls), calls) + rest;
  }

  String topOfEachGroup(List<Type> types, Scope enclosing) {
    Relation from = sources.from(enclosing);
    Scope rows = enclosing.nested(from.columns);
    String rest = fromWhere(from, rows);
    String alias = dice.newName("t");
    List<Value> columns = Value.qualified(alias, Value.columns(types));
    columns.add(new Value(alias + ".place", Type.INTEGER));
    return String.format(
        "SELECT %s FROM (SELECT %s, %s AS place%s) %s WHERE place %s %d",
        selectList(types, enclosing.nested(columns), List.of()),
        selectList(types, rows, List.of()),
        windows.rank(rows),
        rest,
        alias,
        dice.oneOf("<=", "<=", "<", "="),
        dice.between(1, 3));
  }

  String distinctOn(List<Type> types, Scope enclosing) {
    Relation from = sources.from(enclosing);
    Scope rows = enclosing.nested(from.columns);
    String rest = fromWhere(from, rows);
    List<Value> order = dice.shuffled(from.columns);
    return String.format(
        "SELECT DISTINCT ON (%s) %s%s ORDER BY %s",
        Value.list(order.subList(0, Math.min(order.size(), dice.between(1, 2)))),
        selectList(types, rows, List.of()),
        rest,
        dice.sortKeys(Value.texts(order)));
  }

  /** Walks from one integer column to another. It ends because its values or its depth are few. */
  Relation recursion(String name, Relation edges) {
    List<Value> nodes = Value.ofType(Type.INTEGER, Value.qualified("e", edges.columns));
    boolean isBag = dice.percent(35);
    String start = "SELECT " + dice.pick(nodes).sql + "::int, 0 FROM " + edges.sql + " e";
    String step =
        String.format(
            "SELECT (%s %% 7)::int, %s FROM %s r %s %s e ON %s = r.c1 WHERE r.c2 < 2",
            dice.pick(nodes).sql,
            isBag ? "r.c2 + 1" : dice.oneOf("r.c2 + 1", "r.c2", "1 - r.c2"),
            name,
            dice.oneOf("JOIN", "JOIN", "LEFT JOIN"),
            edges.sql,
            dice.pick(nodes).sql);
    return new Relation(
        String.format(
            "%s WHERE %s < 2 %s %s",
            start, dice.pick(nodes).sql, isBag ? "UNION ALL" : "UNION", step),
        Value.columns(List.of(Type.INTEGER, Type.INTEGER)),
        2);
  }

  private String fromWhere(Relation from, Scope rows) {
    List<String> conditions = new ArrayList<>();
    if (dice.percent(65)) {
      String operator = dice.percent(70) ? "=" : scalars.comparison();
      scalars.link(rows.columns, operator, rows.outer).ifPresent(conditions::add);
    }
    if (dice.percent(45)) {
      conditions.add(scalars.condition(rows));
    }
    if (dice.percent(15)) {
      scalars.onClock(rows).ifPresent(conditions::add);
    }
    return " FROM "
        + from.sql
        + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
  }

  /** The first column is the first of the calls, so that they are never all left out. */
  private String selectList(List<Type> types, Scope scope, List<Value> calls) {
    List<String> items = new ArrayList<>();
    for (Value column : Value.columns(types)) {
      boolean takesCall = items.isEmpty() && !calls.isEmpty();
      items.add(
          (takesCall ? calls.get(0).sql : scalars.value(column.type, scope)) + " AS " + column.sql);
    }
    return String.join(", ", items);
  }
}
