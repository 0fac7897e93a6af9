package dev.freshet.cli.console;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.ResultColumn;
import dev.freshet.sql.result.ResultText;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rows in memory, as the text that PostgreSQL shows, wherever they came from. A value may be null.
 */
public final class TextTable {
  /** What printing needs to know of a column's type. */
  enum Kind {
    TEXT,
    NUMBER,
    BOOLEAN
  }

  private static final Set<Integer> NUMBER_TYPES =
      Set.of(Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.NUMERIC, Types.REAL, Types.DOUBLE);

  final List<String> names;
  final List<Kind> kinds;
  private final List<List<String>> rows;

  private TextTable(List<String> names, List<Kind> kinds, List<List<String>> rows) {
    this.names = names;
    this.kinds = kinds;
    this.rows = rows;
  }

  /** With only text columns. */
  public static TextTable of(List<String> names, List<List<String>> rows) {
    return new TextTable(names, Collections.nCopies(names.size(), Kind.TEXT), rows);
  }

  public static TextTable of(Result result, ZoneId zone) {
    List<Kind> kinds =
        result.columns().stream()
            .map(
                column ->
                    kind(column.type().kind().isNumber(), column.type().equals(SqlType.BOOLEAN)))
            .collect(Collectors.toList());
    return new TextTable(result.columnNames(), kinds, ResultText.readAll(result, zone));
  }

  public static TextTable of(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    TextTable table = new TextTable(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      table.names.add(columns.getColumnLabel(i));
      table.kinds.add(
          kind(
              NUMBER_TYPES.contains(columns.getColumnType(i)),
              columns.getColumnType(i) == Types.BIT));
    }
    while (result.next()) {
      List<String> row = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        row.add(result.getString(i));
      }
      table.rows.add(row);
    }
    return table;
  }

  private static Kind kind(boolean isNumber, boolean isBoolean) {
    return isNumber ? Kind.NUMBER : isBoolean ? Kind.BOOLEAN : Kind.TEXT;
  }

  public List<List<String>> rows() {
    return rows;
  }

  /** The same rows, with every column as text. */
  Result toResult() {
    List<SqlType> types = Collections.nCopies(names.size(), SqlType.TEXT);
    BatchBuilder batch = new BatchBuilder(types, rows.size());
    for (List<String> row : rows) {
      for (int i = 0; i < names.size(); i++) {
        if (row.get(i) == null) {
          batch.column(i).appendNull();
        } else {
          ((BytesBuilder) batch.column(i)).appendString(row.get(i));
        }
      }
      batch.endRow(1);
    }
    return Result.ofQuery(ResultColumn.listOf(names, types), batch.build()::forEachSlice);
  }
}
