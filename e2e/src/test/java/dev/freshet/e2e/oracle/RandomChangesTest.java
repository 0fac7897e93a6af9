package dev.freshet.e2e.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.FreshetServer;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Sends the same random changes to Freshet and to PostgreSQL, where each dynamic table is a view,
 * and compares after every refresh. The server is killed between rounds, and each round's first
 * refresh runs in a process of its own. The properties seed and rounds make a longer run.
 */
class RandomChangesTest {
  private static final long SEED = Long.getLong("seed", 20210601);
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final int REFRESHES_PER_ROUND = 6;

  @TempDir Path warehouse;

  private final Map<String, String> queries = new LinkedHashMap<>();
  private final RandomStatements statements = new RandomStatements(SEED);

  @Test
  void dynamicTablesEqualPostgresViews() throws Exception {
    readQueries();
    try (PostgresServer postgres = new PostgresServer("fsync=off");
        Connection expected = postgres.connect()) {
      for (int round = 0; round < ROUNDS; round++) {
        try (FreshetServer server = new FreshetServer(warehouse);
            Connection actual = server.connect()) {
          if (round == 0) {
            createTables(actual, expected);
          }
          for (int refresh = 0; refresh < REFRESHES_PER_ROUND; refresh++) {
            change(actual, expected);
            if (refresh == 0) {
              refreshInNewProcess();
            } else {
              refreshOnServer(actual);
            }
            compare(actual, expected, "seed " + SEED + ", round " + round + ", refresh " + refresh);
          }
          assertThat(
                  Sql.rows(
                      actual,
                      "SELECT DISTINCT reason FROM system.refresh_history WHERE mode = 'full' AND table_name NOT LIKE '%in_full'"))
              .isEqualTo(List.of(List.of("first load")));
        }
      }
    }
  }

  private void readQueries() throws IOException {
    try (InputStream file = getClass().getResourceAsStream("dynamic-tables.sql")) {
      new String(file.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .map(line -> line.split(": ", 2))
          .forEach(parts -> queries.put(parts[0], parts[1]));
    }
    queries.put("outer_chain_in_full", queries.get("outer_chain"));
    queries.put("on_full", "SELECT id, count(item) AS n FROM outer_chain_in_full GROUP BY id");
  }

  private void createTables(Connection actual, Connection expected) throws SQLException {
    for (String create : RandomStatements.createTables()) {
      Sql.execute(actual, create);
      Sql.execute(expected, create);
    }
    for (Map.Entry<String, String> table : queries.entrySet()) {
      String mode = table.getKey().endsWith("in_full") ? "full" : "incremental";
      Sql.execute(
          actual,
          String.format(
              "CREATE DYNAMIC TABLE %s WITH (freshness = '1h', refresh_mode = '%s') AS %s",
              table.getKey(), mode, table.getValue()));
      Sql.execute(expected, "CREATE VIEW " + table.getKey() + " AS " + table.getValue());
    }
  }

  private void change(Connection actual, Connection expected) {
    for (int i = 0; i < 15; i++) {
      String statement = statements.next();
      assertThat(outcome(actual, statement)).as(statement).isEqualTo(outcome(expected, statement));
    }
  }

  private static String outcome(Connection connection, String statement) {
    try {
      return Sql.execute(connection, statement) + " rows";
    } catch (SQLException e) {
      return "error " + e.getSQLState();
    }
  }

  private void refreshInNewProcess() throws IOException, InterruptedException {
    List<String> command = Commands.freshet("refresh", "--warehouse", warehouse);
    command.addAll(queries.keySet());
    Commands.run(command);
  }

  private void refreshOnServer(Connection actual) throws SQLException {
    for (String name : queries.keySet()) {
      Sql.execute(actual, "REFRESH DYNAMIC TABLE " + name);
    }
  }

  private void compare(Connection actual, Connection expected, String moment) throws SQLException {
    for (Map.Entry<String, String> table : queries.entrySet()) {
      String all = "SELECT * FROM " + table.getKey();
      List<List<String>> rows = Sql.bag(expected, all);
      assertThat(Sql.bag(actual, all)).as("%s at %s", table.getKey(), moment).isEqualTo(rows);
      assertThat(Sql.bag(actual, table.getValue()))
          .as("%s at %s", table.getValue(), moment)
          .isEqualTo(rows);
    }
  }
}
