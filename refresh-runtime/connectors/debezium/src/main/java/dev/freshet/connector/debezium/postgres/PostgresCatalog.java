package dev.freshet.connector.debezium.postgres;

import dev.freshet.connector.debezium.Queries;
import dev.freshet.connector.debezium.SourceColumn;
import dev.freshet.connector.debezium.SourceTable;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.SourceField;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Describes tables. */
final class PostgresCatalog {
  private static final String TABLE =
      "SELECT c.oid, n.nspname, c.relname, c.relkind, c.relreplident, c.relpersistence,"
          + " (SELECT r.oid FROM pg_publication_rel r JOIN pg_publication p ON p.oid = r.prpubid"
          + " WHERE r.prrelid = c.oid AND p.pubname = ?)"
          + " FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(?)";

  /** The log has no values for generated columns. A domain counts as the type under it. */
  private static final String COLUMNS =
      "SELECT a.attname, CASE WHEN t.typtype = 'd' THEN format_type(t.typbasetype, t.typtypmod)"
          + " ELSE format_type(a.atttypid, a.atttypmod) END,"
          + " a.atthasdef OR a.atthasmissing OR a.attnotnull OR t.typdefault IS NOT NULL"
          + " FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid"
          + " WHERE a.attrelid = ?::oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''"
          + " ORDER BY a.attnum";

  private static final String KEY =
      "SELECT a.attname FROM pg_index i, unnest(i.indkey) WITH ORDINALITY k (attnum, place), pg_attribute a"
          + " WHERE i.indrelid = ?::oid AND i.indimmediate AND k.place <= i.indnkeyatts"
          + " AND CASE WHEN ? = 'i' THEN i.indisreplident ELSE i.indisprimary END"
          + " AND a.attrelid = i.indrelid AND a.attnum = k.attnum ORDER BY k.place";

  private static final Pattern DECIMAL = Pattern.compile("numeric(?:\\((\\d+),(-?\\d+)\\))?");
  private static final Pattern MODIFIERS = Pattern.compile("\\(\\d+\\)");
  private static final Set<String> SAME_TYPES =
      Set.of(
          "boolean",
          "smallint",
          "integer",
          "bigint",
          "real",
          "double precision",
          "bytea",
          "date",
          "uuid",
          "json",
          "jsonb",
          "time without time zone",
          "timestamp without time zone",
          "timestamp with time zone");

  private final Queries queries;
  private final String publication;

  PostgresCatalog(Queries queries, String publication) {
    this.queries = queries;
    this.publication = publication;
  }

  static String quoted(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  /** A column as the log gives it: Debezium moves a time with a zone to UTC. */
  static String selected(SourceColumn column) {
    boolean isZonedTime = column.declaration().matches("time(\\(\\d\\))? with time zone");
    return quoted(column.name()) + (isZonedTime ? " AT TIME ZONE 'UTC'" : "");
  }

  /** The table for a FROM or a publication, without the tables that inherit from it. */
  String target(SourceTable table) throws SQLException {
    String name = quoted(table.schema()) + "." + quoted(table.name());
    return "p"
            .equals(queries.value("SELECT relkind FROM pg_class WHERE oid = to_regclass(?)", name))
        ? name
        : "ONLY " + name;
  }

  SourceTable describe(String spelling) throws SQLException {
    List<List<String>> found = queries.rows(TABLE, publication, spelling);
    if (found.isEmpty()) {
      throw new FreshetException(SqlState.UNDEFINED_OBJECT, "the source has no table " + spelling);
    }
    List<String> table = found.get(0);
    String oid = table.get(0);
    String replicaIdentity = table.get(4);
    if (!table.get(3).matches("[rp]") || !table.get(5).equals("p")) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "the source's " + spelling + " is not a table whose changes are logged");
    }
    List<String> key =
        queries.rows(KEY, oid, replicaIdentity).stream()
            .map(row -> row.get(0))
            .collect(Collectors.toList());
    if (!replicaIdentity.equals("f") && (key.isEmpty() || replicaIdentity.equals("n"))) {
      // Publishing it would make PostgreSQL refuse the application's updates and deletes.
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          "the source's table "
              + spelling
              + " has no replica identity: give it a primary key, or set REPLICA IDENTITY FULL");
    }
    List<SourceColumn> columns = new ArrayList<>();
    for (List<String> column : queries.rows(COLUMNS, oid)) {
      String type = column.get(1);
      Encoding encoding =
          type.equals("money") ? (cell, text, wanted) -> text.replaceAll("[$,]", "") : Encoding.SQL;
      columns.add(
          new SourceColumn(column.get(0), type, typeOf(type), encoding, column.get(2).equals("t")));
    }
    return new SourceTable(
        table.get(1),
        table.get(2),
        columns,
        key,
        replicaIdentity.equals("f"),
        oid + " " + table.get(6));
  }

  /**
   * What Freshet lacks keeps its text. So do strings, whose lengths a source may raise at any time.
   */
  private static SqlType typeOf(String declaration) {
    if (declaration.endsWith("[]")) {
      return SqlType.arrayOf(
          declaration.equals("money[]")
              ? SqlType.TEXT
              : typeOf(declaration.substring(0, declaration.length() - 2)));
    }
    Matcher decimal = DECIMAL.matcher(declaration);
    if (decimal.matches()) {
      return decimal.group(1) == null
          ? SourceField.ANY_NUMBER
          : SourceField.decimal(
              Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    String plain = MODIFIERS.matcher(declaration).replaceAll("");
    if (SAME_TYPES.contains(plain)) {
      return SqlType.parse(plain);
    }
    if (declaration.matches("character\\(\\d+\\)")) {
      return SqlType.parse(declaration);
    }
    if (plain.equals("money")) {
      return SqlType.numeric(19, 2);
    }
    return plain.matches("interval( [a-z ]+)?")
        ? SqlType.INTERVAL
        : plain.equals("oid") ? SqlType.BIGINT : SqlType.TEXT;
  }
}
