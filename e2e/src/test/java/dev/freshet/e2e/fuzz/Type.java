package dev.freshet.e2e.fuzz;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** The types of generated values, each with so few constants that keys meet and groups fill. */
enum Type {
  /** Integers of any width. */
  INTEGER(60, "int", "0", "1", "2", "3", "4"),
  TEXT(14, "text", "'a'", "'ab'", "''", "'B'", "'é'"),
  NUMERIC(9, "numeric(8,2)", "1.0", "2.50", "(-0.25)", "3.00", "0.0"),
  BOOLEAN(7, "boolean", "true", "false"),
  DATE(5, "date", "date '2021-05-31'", "date '2021-06-01'", "date '2021-06-03'"),
  ARRAY(3, "int[]", "ARRAY[1]", "ARRAY[1, 2]", "ARRAY[2, NULL, 2]", "'{}'::int[]");

  private static final List<Type> WEIGHTED =
      Arrays.stream(values())
          .flatMap(type -> Collections.nCopies(type.weight, type).stream())
          .collect(Collectors.toList());

  final String sql;
  private final int weight;
  private final List<String> constants;

  Type(int weight, String sql, String... constants) {
    this.weight = weight;
    this.sql = sql;
    this.constants = List.of(constants);
  }

  static Type any(Dice dice) {
    return dice.pick(WEIGHTED);
  }

  /** Whether PostgreSQL has min and max for it. */
  boolean hasExtremes() {
    return this != BOOLEAN;
  }

  String constant(Dice dice) {
    return dice.pick(constants);
  }

  String constantOrNull(Dice dice) {
    return dice.percent(15) ? "NULL::" + sql : constant(dice);
  }
}
