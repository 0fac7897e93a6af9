package dev.freshet.e2e.fuzz;

import dev.freshet.e2e.support.EmbeddedFreshet;
import dev.freshet.e2e.support.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One seed's tables, queries and changes, in a new warehouse and a new PostgreSQL schema. Each
 * query is a dynamic table in Freshet and a view in PostgreSQL.
 */
final class Round {
  private static final int QUERIES = 20;
  private static final int STEPS = 10;

  // A name starts with one of these, which says what it is in Freshet.
  private static final String INCREMENTAL = "incremental_";
  private static final String ANY_MODE = "any_mode_";
  private static final String VIEW = "view_";

  private final long seed;
  private final Dice dice;
  private final Connection postgres;
  private final Tally tally;
  /** The queries by name. One leaves at its first difference, with those that read it. */
  private final Map<String, String> compared = new LinkedHashMap<>();

  private final List<String> script = new ArrayList<>();
  private EmbeddedFreshet freshet;
  /** The time of the refreshes, which passes the dates in the tables during a round. */
  private Instant now = Instant.parse("2021-05-30T00:00:00Z");

  Round(long seed, Connection postgres, Tally tally) {
    this.seed = seed;
    this.dice = new Dice(seed);
    this.postgres = postgres;
    this.tally = tally;
  }

  void run(Path folder) throws SQLException {
    Sql.execute(postgres, "DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    setPostgresClock();
    Tables tables = new Tables(dice);
    freshet = new EmbeddedFreshet(folder);
    try {
      change(tables.create());
      define();
      refreshAll();
      for (int step = 1; step < STEPS; step++) {
        change(tables.nextChanges());
        if (dice.percent(8)) {
          script.add("-- close and reopen the warehouse");
          freshet.close();
          freshet = new EmbeddedFreshet(folder);
        }
        refreshAll();
      }
      for (String name : List.copyOf(compared.keySet())) {
        compare(
            name,
            "the query",
            () -> freshet.bag(withClockAs("timestamptz '" + now + "'", compared.get(name))));
      }
      countRefreshes();
    } finally {
      freshet.close();
    }
  }

  private void change(List<String> statements) throws SQLException {
    List<String> sent = new ArrayList<>(statements);
    if (dice.percent(50)) {
      sent.add(0, "BEGIN");
      sent.add("COMMIT");
    }
    for (String statement : sent) {
      script.add(statement + ";");
      Sql.execute(postgres, statement);
      freshet.execute(statement);
    }
  }

  private void define() throws SQLException {
    Queries queries = new Queries(dice);
    for (int i = 0; i < QUERIES; i++) {
      Relation query = queries.next();
      String forPostgres = withClockAs("current_setting('round.now')::timestamptz", query.sql);
      // Reading a view in Freshet would read the real clock.
      String otherKind = dice.percent(50) && forPostgres.equals(query.sql) ? VIEW : ANY_MODE;
      String name = (dice.percent(88) ? INCREMENTAL : otherKind) + i;
      if (!postgresPlans(query.sql)) {
        tally.countUnplanned();
        continue;
      }
      Sql.execute(postgres, "CREATE VIEW " + name + " AS " + forPostgres);
      compared.put(name, query.sql);
      try {
        if (name.startsWith(VIEW)) {
          freshet.execute("CREATE VIEW " + name + " AS " + query.sql);
        } else {
          freshet.createDynamicTable(name, "incremental", query.sql);
        }
        queries.publish(name, query);
        tally.countQuery();
      } catch (RuntimeException e) {
        report(name, "CREATE failed: " + e);
      }
    }
  }

  private static String withClockAs(String time, String query) {
    return query.replace("current_date", "now()::date").replace("now()", time);
  }

  private void setPostgresClock() throws SQLException {
    Sql.execute(postgres, "SET round.now = '" + now + "'");
  }

  private void refreshAll() throws SQLException {
    now = now.plus(Duration.ofHours(6L * dice.between(0, 5)));
    setPostgresClock();
    for (String name : compared.keySet()) {
      if (name.startsWith(ANY_MODE) && dice.percent(30)) {
        String alter =
            String.format(
                "ALTER DYNAMIC TABLE %s SET (refresh_mode = '%s')",
                name, dice.oneOf("full", "full", "auto", "incremental"));
        script.add(alter + ";");
        freshet.execute(alter);
      }
    }
    script.add("-- refresh at " + now);
    for (String name : List.copyOf(compared.keySet())) {
      compare(name, "the table", () -> refreshed(name));
    }
  }

  /** PostgreSQL refuses a FULL JOIN whose equality it has simplified away. */
  private boolean postgresPlans(String query) throws SQLException {
    try {
      Sql.execute(postgres, "EXPLAIN " + query);
      return true;
    } catch (SQLException e) {
      if ("0A000".equals(e.getSQLState())) {
        return false;
      }
      throw new SQLException("seed " + seed + ": " + query, e);
    }
  }

  private List<List<String>> refreshed(String name) {
    if (!name.startsWith(VIEW)) {
      freshet.refreshAt(now, name);
    }
    return freshet.bag("SELECT * FROM " + name);
  }

  private void compare(String name, String subject, Supplier<List<List<String>>> rows) {
    if (!compared.containsKey(name)) {
      return;
    }
    try {
      List<List<String>> expected = Sql.bag(postgres, "SELECT * FROM " + name);
      List<List<String>> actual = rows.get();
      tally.countComparison(expected.size());
      if (!actual.equals(expected)) {
        report(name, subject + " differs\n  Freshet:    " + actual + "\n  PostgreSQL: " + expected);
      }
    } catch (RuntimeException | SQLException e) {
      report(name, subject + " failed: " + e);
    }
  }

  private void countRefreshes() {
    for (List<String> row :
        freshet.rows(
            "SELECT table_name, mode, reason FROM system.refresh_history WHERE error IS NULL")) {
      String name = row.get(0);
      tally.countRefresh(row.get(1));
      boolean isRecomputed = row.get(1).equals("full") && !row.get(2).equals("first load");
      if (isRecomputed && name.startsWith(INCREMENTAL) && compared.containsKey(name)) {
        report(name, "refreshed in full: " + row.get(2));
      }
    }
  }

  private void report(String name, String problem) {
    tally.addDifference(
        String.format(
            "seed %d, %s: %s%n%s%s%n",
            seed, name, problem, definitions(name), String.join("\n", script)));
    withdraw(name);
  }

  private String definitions(String name) {
    return compared.keySet().stream()
            .filter(source -> reads(name, source))
            .map(this::definitions)
            .collect(Collectors.joining())
        + String.format("%s: %s;%n", name, compared.get(name));
  }

  private void withdraw(String name) {
    compared.remove(name);
    for (String other : List.copyOf(compared.keySet())) {
      if (compared.containsKey(other) && reads(other, name)) {
        withdraw(other);
      }
    }
  }

  private boolean reads(String reader, String source) {
    return compared.get(reader).contains(" " + source + " ");
  }
}
