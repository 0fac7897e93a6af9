package dev.freshet.e2e.expressions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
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

/** Sends the lines of {@code expressions.sql} to a Freshet server and to PostgreSQL. */
class SqlExpressionsTest {
  private static final String FAILS = "fails: ";
  private static final List<String> SETUP =
      List.of(
          "CREATE TABLE sample (id int, flag boolean, s smallint, i int, b bigint, n numeric(15,2),"
              + " r real, d double precision, t text, v varchar(5), bytes bytea, day date,"
              + " at timestamp, instant timestamptz)",
          "INSERT INTO sample VALUES (1, true, 2, 7, 3000000000, 1.25, 0.1, 2.5, 'Héllo world', 'ab',"
              + " '\\x00ff', '2021-01-31', '2021-03-14 02:30:00.000001', '2021-06-01 10:00+02'),"
              + " (2, false, 3, -10, -1, -104.55, 3, -0.125, ' 100%', '', '', '2020-02-29',"
              + " '1969-12-31 23:59:59', '1999-12-31 23:00Z')",
          "INSERT INTO sample (id) VALUES (3)");

  @TempDir Path warehouse;

  @Test
  void everyExpressionGivesTheSameTypesAndValuesOrTheSameError() throws Exception {
    try (PostgresServer postgres = new PostgresServer("fsync=off");
        FreshetServer freshet = new FreshetServer(warehouse);
        Connection expected = postgres.connect();
        Connection actual = freshet.connect()) {
      for (String statement : SETUP) {
        Sql.execute(expected, statement);
        Sql.execute(actual, statement);
      }
      List<String> differences = new ArrayList<>();
      for (String line : Lines.of("expressions.sql")) {
        String query = "SELECT " + line.replace(FAILS, "") + " FROM sample ORDER BY id";
        List<String> wanted = outcome(expected, query);
        assertThat(wanted.get(0).startsWith("error")).as(line).isEqualTo(line.startsWith(FAILS));
        List<String> given = outcome(actual, query);
        if (!given.equals(wanted)) {
          differences.add(String.format("%n%s%n  gave %s%n   not %s", line, given, wanted));
        }
      }
      assertThat(differences).isEmpty();
    }
  }

  private static List<String> outcome(Connection connection, String query) {
    List<String> cells = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      ResultSet rows = statement.executeQuery(query);
      while (rows.next()) {
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          cells.add(
              rows.unwrap(PgResultSet.class).getColumnOID(column) + " " + rows.getString(column));
        }
      }
      return cells;
    } catch (SQLException e) {
      return List.of("error " + e.getSQLState());
    }
  }
}
