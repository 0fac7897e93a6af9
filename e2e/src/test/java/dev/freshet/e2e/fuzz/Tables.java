package dev.freshet.e2e.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Three small tables, one of them without a key, and random changes to them. */
final class Tables {
  private static final String KEYLESS = "c";
  private static final List<Relation> ALL =
      List.of(
          table("a", Type.TEXT, Type.NUMERIC),
          table("b", Type.BOOLEAN, Type.DATE),
          table(KEYLESS, Type.TEXT));

  private final Dice dice;
  private int lastId;

  Tables(Dice dice) {
    this.dice = dice;
  }

  private static Relation table(String name, Type... otherTypes) {
    List<Value> columns = new ArrayList<>();
    List.of("id", "k", "v").forEach(column -> columns.add(new Value(column, Type.INTEGER)));
    for (Type type : otherTypes) {
      columns.add(new Value(type.name().toLowerCase(Locale.ROOT) + "_value", type));
    }
    return new Relation(name, columns, 1);
  }

  static List<Relation> relations() {
    return ALL;
  }

  List<String> create() {
    List<String> statements = new ArrayList<>();
    for (Relation table : ALL) {
      String columns =
          table.columns.stream()
              .map(column -> column.sql + " " + storedType(column.type))
              .collect(Collectors.joining(", "));
      String key = table.sql.equals(KEYLESS) ? "" : ", PRIMARY KEY (id)";
      statements.add("CREATE TABLE " + table.sql + " (" + columns + key + ")");
      if (dice.percent(85)) {
        statements.add(insert(table, 8));
      }
    }
    return statements;
  }

  private String storedType(Type type) {
    return type == Type.INTEGER ? dice.oneOf("int", "int", "bigint", "smallint") : type.sql;
  }

  /** The statements between two refreshes. They keep a table at about ten rows. */
  List<String> nextChanges() {
    List<String> statements = new ArrayList<>();
    for (Relation table : dice.some(2, ALL.size(), ALL)) {
      statements.addAll(dice.several(1, 2, () -> change(table)));
    }
    return statements;
  }

  private String change(Relation table) {
    int kind = dice.between(1, 100);
    if (kind <= 45) {
      return insert(table, 4);
    }
    if (kind <= 72) {
      Value column = dice.pick(table.columns.subList(1, table.columns.size()));
      String value =
          column.type == Type.INTEGER && dice.percent(40)
              ? "(k + v + 1) % 5"
              : column.type.constantOrNull(dice);
      return "UPDATE " + table.sql + " SET " + column.sql + " = " + value + where(table);
    }
    return "DELETE FROM " + table.sql + dice.maybe(93, () -> where(table));
  }

  private String insert(Relation table, int maxRows) {
    List<String> rows = dice.several(1, maxRows, () -> row(table));
    if (table.sql.equals(KEYLESS) && dice.percent(50)) {
      rows.addAll(Collections.nCopies(dice.between(1, 2), rows.get(0)));
    }
    return "INSERT INTO " + table.sql + " VALUES " + String.join(", ", rows);
  }

  private String row(Relation table) {
    String id =
        table.sql.equals(KEYLESS) ? Type.INTEGER.constantOrNull(dice) : Integer.toString(lastId++);
    return table.columns.stream()
        .skip(1)
        .map(column -> column.type.constantOrNull(dice))
        .collect(Collectors.joining(", ", "(" + id + ", ", ")"));
  }

  private String where(Relation table) {
    if (dice.percent(40)) {
      return " WHERE id % 3 = " + dice.between(0, 2);
    }
    Value column = dice.pick(table.columns.subList(1, table.columns.size()));
    return " WHERE "
        + column.sql
        + (dice.percent(15) ? " IS NULL" : dice.oneOf(" = ", " >= ") + column.type.constant(dice));
  }
}
