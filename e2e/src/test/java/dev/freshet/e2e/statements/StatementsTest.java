package dev.freshet.e2e.statements;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.jdbc.PgResultSet;

/** Sends the lines of {@code statements.sql} to a Freshet server and to PostgreSQL, in order. */
class StatementsTest {
  private static final String FAILS = "fails: ";

  @TempDir Path warehouse;

  @Test
  void everyStatementGivesTheSameRowsOrCountOrError() throws Exception {
    Path script = Path.of(StatementsTest.class.getResource("statements.sql").toURI());
    try (PostgresServer postgres = new PostgresServer("fsync=off");
        FreshetServer freshet = new FreshetServer(warehouse);
        Connection expected = postgres.connect();
        Connection actual = freshet.connect()) {
      List<String> differences = new ArrayList<>();
      for (String line : Files.readAllLines(script)) {
        if (!line.isEmpty() && !line.startsWith("--")) {
          String wanted = outcome(expected, line.replace(FAILS, ""), new StringBuilder());
          StringBuilder message = new StringBuilder();
          String given = outcome(actual, line.replace(FAILS, ""), message);
          if (!given.equals(wanted) || wanted.startsWith("error") != line.startsWith(FAILS)) {
            differences.add(
                String.format("%n%s%n  gave %s %s%n   not %s", line, given, message, wanted));
          }
        }
      }
      assertThat(differences).isEmpty();
    }
  }

  private static String outcome(Connection connection, String sql, StringBuilder errorMessage) {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      return statement.execute(sql)
          ? describe(statement.getResultSet())
          : "count " + statement.getUpdateCount();
    } catch (SQLException e) {
      errorMessage.append(e.getMessage());
      return "error " + e.getSQLState();
    }
  }

  /** The names and types of the columns, and the rows in any order. */
  private static String describe(ResultSet rows) throws SQLException {
    List<String> columns = new ArrayList<>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      columns.add(
          rows.getMetaData().getColumnLabel(column)
              + " "
              + rows.unwrap(PgResultSet.class).getColumnOID(column));
    }
    List<List<String>> values = new ArrayList<>();
    while (rows.next()) {
      List<String> row = new ArrayList<>();
      while (row.size() < columns.size()) {
        row.add(rows.getString(row.size() + 1));
      }
      values.add(row);
    }
    return columns + " " + Sql.sorted(values);
  }
}
