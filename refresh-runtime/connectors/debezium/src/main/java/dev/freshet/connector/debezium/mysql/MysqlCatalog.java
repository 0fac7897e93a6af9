package dev.freshet.connector.debezium.mysql;

import dev.freshet.connector.debezium.Queries;
import dev.freshet.connector.debezium.SourceColumn;
import dev.freshet.connector.debezium.SourceTable;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sync.format.MysqlTypes;
import dev.freshet.sync.record.Encoding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Describes tables, and writes the SQL that reads them. */
final class MysqlCatalog {
  private static final String COLUMNS =
      "SELECT table_schema, table_name, column_name, column_type, character_set_name,"
          + " is_nullable = 'NO' OR extra <> '' OR coalesce(column_default, 'NULL') <> 'NULL'"
          + " FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position";

  private static final String KEY =
      "SELECT column_name FROM information_schema.statistics"
          + " WHERE table_schema = ? AND table_name = ? AND index_name = 'PRIMARY' ORDER BY seq_in_index";

  private static final String CHARACTER_SET = " CHARACTER SET ";

  private MysqlCatalog() {}

  static SourceTable describe(Queries queries, String database, String spelling)
      throws SQLException {
    String[] parts = spelling.replace("`", "").split("\\.", 2);
    String schema = parts.length == 2 ? parts[0] : database;
    String name = parts[parts.length - 1];
    List<List<String>> found = queries.rows(COLUMNS, schema, name);
    if (found.isEmpty()) {
      throw new FreshetException(
          SqlState.UNDEFINED_OBJECT,
          "the source has no table " + schema + "." + name + " that the user may read");
    }
    String engine =
        queries.value(
            "SELECT engine FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
            schema,
            name);
    if (engine == null || engine.matches("(?i)MyISAM|MEMORY|Aria|CSV|ARCHIVE")) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "the source's " + spelling + " is not a table with transactions, such as InnoDB's");
    }
    List<SourceColumn> columns = new ArrayList<>();
    for (List<String> column : found) {
      String declaration =
          column.get(3) + (column.get(4) == null ? "" : CHARACTER_SET + column.get(4));
      SqlType type =
          declaration.startsWith("inet") ? SqlType.BYTEA : MysqlTypes.parse(column.get(3));
      Encoding encoding =
          type.equals(SqlType.UUID) ? (cell, text, wanted) -> MysqlValues.uuid(text) : Encoding.SQL;
      columns.add(
          new SourceColumn(column.get(2), declaration, type, encoding, column.get(5).equals("1")));
    }
    List<String> key =
        queries.rows(KEY, schema, name).stream()
            .map(row -> row.get(0))
            .collect(Collectors.toList());
    return new SourceTable(found.get(0).get(0), found.get(0).get(1), columns, key, true, "");
  }

  /** Only what decoding the binlog needs, since Debezium cannot parse all that a server prints. */
  static String definition(Queries queries, SourceTable table) throws SQLException {
    StringJoiner columns = new StringJoiner(", ");
    for (SourceColumn column : table.columns()) {
      String type =
          column
              .declaration()
              .replaceFirst("^(uuid|inet6)$", "binary(16)")
              .replaceFirst("^inet4$", "binary(4)");
      columns.add(quoted(column.name()) + " " + type.replaceFirst("utf8mb3$", "utf8"));
    }
    String collation =
        queries.value(
            "SELECT table_collation FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
            table.schema(),
            table.name());
    return "CREATE TABLE "
        + quoted(table)
        + " ("
        + columns
        + ") DEFAULT"
        + CHARACTER_SET
        + collation.split("_")[0].replace("utf8mb3", "utf8");
  }

  /** Every row, with each value as SQL's text. */
  static String select(SourceTable table) {
    return table.columns().stream()
        .map(MysqlCatalog::text)
        .collect(Collectors.joining(", ", "SELECT ", " FROM " + quoted(table)));
  }

  private static String text(SourceColumn column) {
    String name = quoted(column.name());
    switch (column.type().kind()) {
      case BYTEA:
        return "CONCAT('\\\\x', HEX(" + name + "))";
      case REAL:
        // A float is printed with six digits, and a double with all that it needs.
        return "CAST(" + name + " + 0e0 AS CHAR)";
      case DATE:
      case TIMESTAMP:
      case TIMESTAMPTZ:
        String zone = column.type().equals(SqlType.TIMESTAMPTZ) ? "+00" : "";
        return String.format(
            "IF(YEAR(%1$s) * MONTH(%1$s) * DAY(%1$s) > 0, CONCAT(%1$s, '%2$s'), NULL)", name, zone);
      default:
        return "CAST("
            + name
            + (column.declaration().startsWith("bit") ? " + 0" : "")
            + " AS CHAR)";
    }
  }

  static String quoted(SourceTable table) {
    return quoted(table.schema()) + "." + quoted(table.name());
  }

  private static String quoted(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }
}
