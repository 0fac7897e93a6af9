package dev.freshet.e2e.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random DML on three small tables, with few enough values that keys meet and groups empty. */
final class RandomStatements {
  private static final List<String> SMALL = List.of("0", "1", "2", "3", "4", "5");
  private static final List<String> WORDS = List.of("'a'", "'ab'", "''", "'B'", "'中文'", "'it''s'");

  private static final List<Table> TABLES =
      List.of(
          new Table("shops", 7)
              .column("region", "varchar(8)", WORDS)
              .column("size", "smallint", SMALL),
          new Table("items", 40)
              .column("shop", "int", SMALL)
              .column("name", "text", WORDS)
              .column("quantity", "int", SMALL)
              .column("price", "numeric(12,2)", List.of("2", "9.99", "10.005", "-3.5", "75", "0"))
              .column("exact", "numeric", List.of("1e20", "0.0000001", "-1e20", "12.5"))
              .column("big", "bigint", List.of("9223372036854775807", "-1", "4294967296"))
              .column("weight", "double precision", List.of("0.25", "3", "-1.5", "1048576", "0"))
              .column("ratio", "real", List.of("0.1", "'NaN'", "'-Infinity'", "7"))
              .column("active", "boolean", List.of("true", "false"))
              .column("payload", "bytea", List.of("'\\x'", "'\\x00'", "'\\x00ff'"))
              .column("sold", "date", List.of("'1969-12-31'", "'2020-02-29'", "'2021-06-01'"))
              .column(
                  "seen",
                  "timestamp",
                  List.of("'1901-01-01 00:00:00.000001'", "'2021-06-01 12:00'"))
              .column(
                  "zoned", "timestamptz", List.of("'2021-06-01 01:00+02'", "'2021-05-31 23:30Z'")),
          new Table("events", 0)
              .column("shop", "bigint", SMALL)
              .column("note", "text", WORDS)
              .column("amount", "int", SMALL));

  private final Random random;

  RandomStatements(long seed) {
    random = new Random(seed);
  }

  static List<String> createTables() {
    return TABLES.stream().map(Table::create).collect(Collectors.toList());
  }

  /** Some statements break a primary key, and must then fail in both systems. */
  String next() {
    Table table = pick(TABLES);
    int kind = random.nextInt(100);
    if (kind < 55) {
      return "INSERT INTO "
          + table.name
          + " VALUES "
          + repeat(1 + random.nextInt(3), () -> row(table));
    }
    if (kind < 80) {
      Column column = pick(table.columns);
      return "UPDATE " + table.name + " SET " + column.name + " = " + value(column) + where(table);
    }
    if (kind < 85 && table.keyCount > 0) {
      return String.format(
          "UPDATE %s SET id = %d WHERE id = %d",
          table.name, random.nextInt(table.keyCount), random.nextInt(table.keyCount));
    }
    return kind < 99 ? "DELETE FROM " + table.name + where(table) : "TRUNCATE " + table.name;
  }

  private String row(Table table) {
    String key = table.keyCount == 0 ? "" : random.nextInt(table.keyCount) + ", ";
    return table.columns.stream()
        .map(this::value)
        .collect(Collectors.joining(", ", "(" + key, ")"));
  }

  private String where(Table table) {
    Column column = pick(table.columns);
    return " WHERE "
        + column.name
        + (random.nextInt(6) == 0 ? " IS NULL" : " = " + pick(column.values));
  }

  private String value(Column column) {
    return random.nextInt(7) == 0 ? "NULL" : pick(column.values);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String repeat(int count, Supplier<String> item) {
    return Stream.generate(item).limit(count).collect(Collectors.joining(", "));
  }

  private static final class Table {
    private final String name;
    /** How many values the primary key takes; 0 for a table without one. */
    private final int keyCount;

    private final List<Column> columns = new ArrayList<>();

    Table(String name, int keyCount) {
      this.name = name;
      this.keyCount = keyCount;
    }

    Table column(String columnName, String type, List<String> values) {
      columns.add(new Column(columnName, type, values));
      return this;
    }

    String create() {
      String start = "CREATE TABLE " + name + (keyCount == 0 ? " (" : " (id int PRIMARY KEY, ");
      return columns.stream()
          .map(column -> column.name + " " + column.type)
          .collect(Collectors.joining(", ", start, ")"));
    }
  }

  private static final class Column {
    private final String name;
    private final String type;
    private final List<String> values;

    Column(String name, String type, List<String> values) {
      this.name = name;
      this.type = type;
      this.values = values;
    }
  }
}
