package dev.freshet.e2e.support;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Statements over JDBC, with results in a form that is the same for Freshet and its peers. */
public final class Sql {
  /** Quotients have a fixed scale in Freshet and a varying one in PostgreSQL. */
  private static final int COMPARED_PLACES = 9;

  private Sql() {}

  /** Returns the number of rows that the statement changed. */
  public static int execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
      return statement.getUpdateCount();
    }
  }

  /** A query's rows in its order. Values are text, numerics without trailing zeros; or null. */
  public static List<List<String>> rows(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSet result = statement.executeQuery(query);
      List<List<String>> rows = new ArrayList<>();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          String text = result.getString(column);
          boolean numeric = result.getMetaData().getColumnType(column) == Types.NUMERIC;
          row.add(numeric ? comparableNumeric(text) : text);
        }
        rows.add(row);
      }
      return rows;
    }
  }

  /** A query's rows, sorted so that equal bags give equal lists. */
  public static List<List<String>> bag(Connection connection, String query) throws SQLException {
    return sorted(rows(connection, query));
  }

  public static List<List<String>> sorted(List<List<String>> rows) {
    Comparator<String> values = Comparator.nullsFirst(Comparator.naturalOrder());
    return rows.stream()
        .sorted(
            (a, b) -> Arrays.compare(a.toArray(new String[0]), b.toArray(new String[0]), values))
        .collect(Collectors.toList());
  }

  /** A numeric's text as {@link #rows} gives it. Null stays null. */
  public static String comparableNumeric(String text) {
    return text == null ? null : round(text, COMPARED_PLACES);
  }

  public static String round(String number, int places) {
    return new BigDecimal(number)
        .setScale(places, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
