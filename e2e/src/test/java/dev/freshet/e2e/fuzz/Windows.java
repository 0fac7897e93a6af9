package dev.freshet.e2e.fuzz;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Window function calls. */
final class Windows {
  private static final List<String> EXCLUSIONS = List.of("CURRENT ROW", "GROUP", "TIES");

  private final Dice dice;
  private final Aggregates aggregates;

  Windows(Dice dice, Aggregates aggregates) {
    this.dice = dice;
    this.aggregates = aggregates;
  }

  /**
   * One call for each type. Those that tell peers apart share one window: two windows could number
   * equal rows in different orders.
   */
  List<Value> calls(List<Type> types, Scope rows) {
    String total =
        "("
            + partition(rows)
            + totalOrder(rows)
            + dice.maybe(
                75, () -> frame(dice.oneOf("ROWS", "ROWS", "ROWS", "GROUPS"), this::rowCount))
            + ")";
    return types.stream()
        .map(
            type ->
                new Value(
                    dice.percent(55) ? byPosition(type, rows, total) : byPeers(type, rows), type))
        .collect(Collectors.toList());
  }

  /** A rank to filter on, for the first rows of each group. */
  String rank(Scope rows) {
    return dice.percent(60)
        ? "row_number() OVER (" + partition(rows) + totalOrder(rows) + ")"
        : dice.oneOf("rank", "dense_rank")
            + "() OVER ("
            + partition(rows)
            + orderWithTies(rows)
            + ")";
  }

  private String byPosition(Type type, Scope rows, String window) {
    if (type == Type.INTEGER && dice.percent(25)) {
      return dice.oneOf("row_number()", "row_number()", "ntile(3)") + " OVER " + window;
    }
    String value = rows.leaf(dice, type);
    switch (dice.between(1, 6)) {
      case 1:
      case 2:
        String offset =
            dice.maybe(
                60,
                () ->
                    ", "
                        + dice.between(-1, 3)
                        + dice.maybe(50, () -> ", " + rows.leaf(dice, type)));
        return dice.oneOf("lag(", "lead(") + value + offset + ") OVER " + window;
      case 3:
        return dice.oneOf("first_value(", "last_value(") + value + ") OVER " + window;
      case 4:
        return "nth_value(" + value + ", " + dice.between(1, 3) + ") OVER " + window;
      default:
        return aggregates.over(type, rows, window);
    }
  }

  private String byPeers(Type type, Scope rows) {
    String start = "(" + partition(rows);
    if (type == Type.INTEGER && dice.percent(30)) {
      return dice.oneOf("rank", "dense_rank") + "() OVER " + start + orderWithTies(rows) + ")";
    }
    if (type == Type.NUMERIC && dice.percent(30)) {
      return String.format(
          "round((%s() OVER %s%s))::numeric, 7)",
          dice.oneOf("percent_rank", "cume_dist"), start, orderWithTies(rows));
    }
    return aggregates.over(type, rows, start + peerFrame(rows) + ")");
  }

  private String peerFrame(Scope rows) {
    Value key = dice.pick(rows.columns);
    String byKey = "ORDER BY " + dice.sortKeys(List.of(key.sql));
    switch (dice.between(1, 6)) {
      case 1:
        return "";
      case 2:
        return orderWithTies(rows);
      case 3:
        return orderWithTies(rows) + frame("GROUPS", this::rowCount);
      default:
        if (key.type == Type.INTEGER) {
          return byKey + frame("RANGE", this::rowCount);
        }
        if (key.type == Type.NUMERIC) {
          return byKey + frame("RANGE", () -> dice.oneOf("0.5", "1", "1.25"));
        }
        return key.type == Type.DATE
            ? byKey + frame("RANGE", () -> "interval '" + rowCount() + " days'")
            : byKey + " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING";
    }
  }

  private String frame(String unit, Supplier<String> offset) {
    List<Supplier<String>> bounds =
        List.of(
            () -> "UNBOUNDED PRECEDING",
            () -> offset.get() + " PRECEDING",
            () -> "CURRENT ROW",
            () -> offset.get() + " FOLLOWING",
            () -> "UNBOUNDED FOLLOWING");
    int start = dice.between(0, 3);
    int end = dice.between(Math.max(start, 1), 4);
    return String.format(
        " %s BETWEEN %s AND %s%s",
        unit,
        bounds.get(start).get(),
        bounds.get(end).get(),
        dice.maybe(15, () -> " EXCLUDE " + dice.pick(EXCLUSIONS)));
  }

  private String rowCount() {
    return Integer.toString(dice.between(0, 3));
  }

  private String partition(Scope rows) {
    return dice.maybe(
        65,
        () -> "PARTITION BY " + Value.list(dice.some(1, dice.between(1, 2), rows.columns)) + " ");
  }

  private String totalOrder(Scope rows) {
    return "ORDER BY " + dice.sortKeys(Value.texts(dice.shuffled(rows.columns)));
  }

  private String orderWithTies(Scope rows) {
    return "ORDER BY " + dice.sortKeys(Value.texts(dice.some(1, 2, rows.columns)));
  }
}
