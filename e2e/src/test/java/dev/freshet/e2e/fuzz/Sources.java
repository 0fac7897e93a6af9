package dev.freshet.e2e.fuzz;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** FROM clauses. The scope given to a method is that of the enclosing query. */
final class Sources {
  private final Dice dice;
  private final Queries queries;
  private final Scalars scalars;

  Sources(Dice dice, Queries queries, Scalars scalars) {
    this.dice = dice;
    this.queries = queries;
    this.scalars = scalars;
  }

  Relation from(Scope enclosing) {
    Relation from = item(enclosing);
    while (queries.mayScan() && dice.percent(35)) {
      from = dice.percent(22) ? lateralJoin(from, enclosing) : join(from, enclosing);
    }
    return dice.percent(5) ? functionJoin(from, enclosing) : from;
  }

  /** A FROM clause inside a subquery that PostgreSQL does not look into. */
  Relation opaque(Scope enclosing) {
    Relation from = from(enclosing);
    return renamed(
        "(SELECT " + Value.list(from.columns) + " FROM " + from.sql + " OFFSET 0)",
        from.columns.stream().map(column -> column.type).collect(Collectors.toList()));
  }

  /** One table or subquery. */
  Relation item(Scope enclosing) {
    if (queries.mayScan() && queries.mayNest() && dice.percent(40)) {
      return subquery(enclosing);
    }
    if (dice.percent(3)) {
      return values();
    }
    Relation table = queries.scan();
    return aliased(table.sql, table.columns, "");
  }

  private Relation subquery(Scope enclosing) {
    List<Type> types = queries.rowType();
    return aliased("(" + queries.query(types, enclosing) + ")", Value.columns(types), "");
  }

  private Relation values() {
    List<Type> types = queries.rowType();
    Supplier<String> row =
        () ->
            types.stream()
                .map(type -> type.constantOrNull(dice))
                .collect(Collectors.joining(", ", "(", ")"));
    return renamed("(VALUES " + String.join(", ", dice.several(1, 3, row)) + ")", types);
  }

  private Relation renamed(String sql, List<Type> types) {
    List<Value> columns = Value.columns(types);
    return aliased(sql, columns, " (" + Value.list(columns) + ")");
  }

  private Relation aliased(String sql, List<Value> columns, String columnList) {
    String alias = dice.newName("t");
    return new Relation(sql + " " + alias + columnList, Value.qualified(alias, columns), 0);
  }

  private Relation join(Relation left, Scope enclosing) {
    Relation right = item(enclosing);
    if (queries.mayScan() && dice.percent(15)) {
      Relation inner = join(right, enclosing);
      right = new Relation("(" + inner.sql + ")", inner.columns, 0);
    }
    Scope scope = enclosing.nested(Value.concat(left.columns, right.columns));
    Optional<String> equality = scalars.link(left.columns, "=", right.columns);
    String kind =
        dice.oneOf(
            "INNER", "INNER", "INNER", "LEFT", "LEFT", "LEFT", "RIGHT", "FULL", "FULL", "CROSS");
    if (kind.equals("CROSS") || equality.isEmpty()) {
      return joined(left, "CROSS JOIN", right, "");
    }
    if (kind.equals("FULL")) {
      // PostgreSQL needs an equality here.
      String extra = dice.maybe(35, () -> " AND " + scalars.condition(scope));
      return joined(left, "FULL JOIN", right, " ON " + equality.get() + extra);
    }
    String operator = dice.percent(75) ? "=" : dice.oneOf("<", ">=", "<>", "IS NOT DISTINCT FROM");
    String condition =
        scalars.link(left.columns, operator, right.columns).orElseThrow()
            + dice.maybe(15, () -> " AND " + equality.get())
            + dice.maybe(35, () -> dice.oneOf(" AND ", " AND ", " OR ") + scalars.condition(scope));
    return joined(left, kind + " JOIN", right, " ON " + condition);
  }

  private Relation lateralJoin(Relation left, Scope enclosing) {
    Relation right = subquery(enclosing.nested(left.columns));
    Scope scope = enclosing.nested(Value.concat(left.columns, right.columns));
    String condition = dice.percent(65) ? "true" : scalars.condition(scope);
    return joined(left, dice.oneOf("JOIN", "LEFT JOIN") + " LATERAL", right, " ON " + condition);
  }

  private Relation functionJoin(Relation left, Scope enclosing) {
    Scope scope = enclosing.nested(left.columns);
    String call =
        dice.percent(50)
            ? "unnest(" + queries.withoutScans(() -> scalars.value(Type.ARRAY, scope)) + ")"
            : "generate_series(1, " + scope.leaf(dice, Type.INTEGER) + " % 4)";
    Relation right =
        dice.percent(30)
            ? renamed(call + " WITH ORDINALITY", List.of(Type.INTEGER, Type.INTEGER))
            : renamed(call, List.of(Type.INTEGER));
    return joined(left, dice.oneOf("JOIN", "LEFT JOIN") + " LATERAL", right, " ON true");
  }

  private static Relation joined(Relation left, String join, Relation right, String condition) {
    return new Relation(
        left.sql + " " + join + " " + right.sql + condition,
        Value.concat(left.columns, right.columns),
        0);
  }
}
