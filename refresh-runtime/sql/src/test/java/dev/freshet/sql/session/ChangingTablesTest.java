package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.storage.catalog.TableName;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each change of a table does to the dynamic tables that read it. */
class ChangingTablesTest extends SessionFixture {
  @BeforeEach
  void defineChain() {
    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1h', refresh_mode = 'incremental') AS SELECT id, n FROM t;"
            + "CREATE DYNAMIC TABLE e WITH (freshness = '1h', refresh_mode = 'incremental') AS SELECT n FROM d;"
            + "REFRESH DYNAMIC TABLE e");
  }

  private String refreshed(String table) {
    return sql.run("REFRESH DYNAMIC TABLE " + table + "; SELECT * FROM " + table + " ORDER BY 1");
  }

  private String lastRefresh(String table) {
    return sql.run(
        "SELECT mode, rows_inserted, rows_deleted FROM system.refresh_history"
            + " WHERE table_name = $1 ORDER BY started_at DESC LIMIT 1",
        table);
  }

  @Test
  void aDynamicTableAndItsColumnAreRenamedWithNoRebuild() {
    sql.run("ALTER DYNAMIC TABLE d RENAME TO c; ALTER DYNAMIC TABLE c RENAME COLUMN n TO m");
    sql.run("UPDATE t SET n = 11 WHERE id = 1");
    assertThat(refreshed("e")).isEqualTo("11; 20");
    assertThat(lastRefresh("c")).isEqualTo("incremental|1|1");
    assertThat(lastRefresh("e")).isEqualTo("incremental|1|1");
    assertThat(sql.error("ALTER DYNAMIC TABLE c AS SELECT id FROM t")).contains("column \"m\"");
    sql.run("ALTER DYNAMIC TABLE c SET (refresh_mode = 'full'); DELETE FROM t WHERE id = 1");
    assertThat(sql.run("REFRESH DYNAMIC TABLE e; SELECT m FROM c")).isEqualTo("20");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "id, n + id - 1 AS n # 1|10; 2|21",
        "n + id - 1 AS n # 10; 21",
        "n + id - 1 AS n, id # 10|1; 21|2",
        "note, n + id - 1 AS n # a|10; null|21"
      })
  void aNewQueryServesTheOldRowsAndHandsOnTheDifference(String columns, String rows) {
    sql.run("ALTER DYNAMIC TABLE d AS SELECT " + columns + " FROM t");
    assertThat(sql.run("SELECT id, n FROM d ORDER BY 1")).isEqualTo("1|10; 2|20");
    assertThat(refreshed("d")).isEqualTo(rows);
    assertThat(refreshed("e")).isEqualTo("10; 21");
    assertThat(lastRefresh("e")).isEqualTo("incremental|1|1");
    sql.run("DELETE FROM t WHERE id = 1");
    assertThat(refreshed("e")).isEqualTo("21");
  }

  @Test
  void aQueryThatBreaksADependantNeedsOneTransactionForBoth() {
    String breaking = "ALTER DYNAMIC TABLE d AS SELECT id, n * 2 AS twice FROM t;";
    assertThat(sql.error(breaking)).contains("2BP01", "column \"n\"", "\"e\"");
    assertThat(sql.error("BEGIN;" + breaking + "COMMIT")).startsWith("2BP01");
    sql.run("BEGIN;" + breaking + "ALTER DYNAMIC TABLE e AS SELECT twice FROM d; COMMIT");
    assertThat(sql.run("SELECT n FROM e ORDER BY 1")).isEqualTo("10; 20");
    assertThat(sql.run("EXPLAIN DYNAMIC TABLE e")).contains("twice");
    assertThat(refreshed("e")).isEqualTo("20; 40");
  }

  @Test
  void tablesThatWereRedefinedTogetherSwitchInOneCommitOrNotAtAll() {
    sql.run(
        "BEGIN; ALTER DYNAMIC TABLE d AS SELECT id, n * 2 AS twice FROM t;"
            + "ALTER DYNAMIC TABLE e AS SELECT 100 / (twice - 20) AS share FROM d; COMMIT");
    assertThat(sql.error("REFRESH DYNAMIC TABLE d")).contains("\"e\"", "division by zero");
    assertThat(sql.run("SELECT sum(d.n), sum(e.n) FROM d JOIN e USING (n)")).isEqualTo("30|30");
    assertThat(sql.run("SELECT error FROM system.tables WHERE table_name = 'd'"))
        .contains("waits for that of \"e\"");

    sql.run("ALTER DYNAMIC TABLE e AS SELECT twice FROM d");
    assertThat(sql.run("SELECT sum(failures) FROM system.tables")).isEqualTo("0");
    long before = version();
    AtomicBoolean overtaken = new AtomicBoolean();
    Runnable commitInBetween =
        () -> {
          if (!overtaken.getAndSet(true)) {
            other.run("CREATE TABLE unrelated (n int)");
          }
        };
    long id = warehouse.latest().table(TableName.of("d")).orElseThrow().id();
    database.refresher().refresh(List.of(id), new Cancellation().and(commitInBetween));
    assertThat(version()).isEqualTo(before + 2);
    assertThat(sql.run("SELECT twice FROM d JOIN e USING (twice) ORDER BY 1")).isEqualTo("20; 40");

    sql.run("INSERT INTO t (id, n) VALUES (3, 30)");
    assertThat(refreshed("e")).isEqualTo("20; 40; 60");
  }

  @Test
  void aComingColumnKeepsItsIdentityThroughFurtherChanges() {
    sql.run("ALTER DYNAMIC TABLE d AS SELECT n, n + 1 AS a FROM t");
    sql.run("ALTER DYNAMIC TABLE e AS SELECT a FROM d");
    assertThat(
            sql.error(
                "BEGIN; ALTER DYNAMIC TABLE d AS SELECT n FROM t;"
                    + "ALTER DYNAMIC TABLE d AS SELECT n, n + 2 AS b FROM t; COMMIT"))
        .startsWith("2BP01");
    sql.run("ALTER DYNAMIC TABLE d AS SELECT n + 2 AS b, n + 1 AS a FROM t");
    sql.run("ALTER DYNAMIC TABLE d RENAME COLUMN a TO c");
    assertThat(refreshed("e")).isEqualTo("11; 21");
    assertThat(sql.run("SELECT b, c FROM d ORDER BY 1")).isEqualTo("12|11; 22|21");
  }

  @Test
  void refreshesGoOnThroughChangesOfOtherColumnsAndRenames() {
    sql.run("UPDATE t SET n = 11 WHERE id = 1");
    sql.run("ALTER TABLE t ADD a int, ADD b int DEFAULT 7, DROP note, ALTER a TYPE text");
    sql.run("ALTER TABLE t RENAME n TO m; ALTER TABLE t ADD n int");
    sql.run("INSERT INTO t (id, m) VALUES (3, 30)");
    assertThat(refreshed("e")).isEqualTo("11; 20; 30");
    assertThat(lastRefresh("d")).isEqualTo("incremental|2|1");
    sql.run("TRUNCATE t");
    assertThat(sql.run("SELECT count(*) FROM e")).isEqualTo("3");
    assertThat(refreshed("e")).isEmpty();
  }

  @Test
  void aColumnInUseGoesOnlyWithItsReaders() {
    sql.run("CREATE DYNAMIC TABLE ids WITH (freshness = '1h') AS SELECT id FROM t");
    assertThat(sql.error("ALTER TABLE t DROP n")).contains("2BP01", "\"d\", \"e\";", "CASCADE");
    sql.run("ALTER TABLE t DROP n CASCADE");
    assertThat(sql.run("SELECT table_name FROM system.tables ORDER BY 1")).isEqualTo("ids; t");
    assertThat(refreshed("ids")).isEqualTo("1; 2");
  }

  @Test
  void aRenamedBaseTableStallsItsDependantsUntilItIsBackOrTheyAreCorrected() {
    String status =
        "SELECT stale_since IS NOT NULL, failures, sources_changed_since_failure"
            + " FROM system.tables WHERE table_name = 'd'";
    assertThat(sql.run("ALTER TABLE t RENAME TO u;" + status)).isEqualTo("t|0|f");
    assertThat(sql.notices).singleElement().asString().contains("\"d\" stalls");
    assertThat(sql.error("REFRESH DYNAMIC TABLE e")).contains("42P01", "\"t\" is missing");
    assertThat(sql.run("DELETE FROM u WHERE id = 1; SELECT count(*) FROM e")).isEqualTo("2");
    assertThat(sql.run("ALTER TABLE u RENAME TO t;" + status)).isEqualTo("t|1|t");
    assertThat(refreshed("e")).isEqualTo("20");
    assertThat(lastRefresh("d")).isEqualTo("incremental|0|1");
    sql.run("ALTER TABLE t RENAME TO u; ALTER DYNAMIC TABLE d AS SELECT id, n + 1 AS n FROM u");
    assertThat(refreshed("e")).isEqualTo("21");
  }

  @Test
  void aTableThatTakesTheMissingNameIsReadIfItHasTheColumns() {
    sql.run("ALTER TABLE t RENAME TO old; CREATE TABLE t (id int PRIMARY KEY, n text)");
    assertThat(sql.notices.get(1)).contains("stays stalled", "column n integer");
    assertThat(sql.error("REFRESH DYNAMIC TABLE e")).startsWith("42P01");
    sql.run("DROP TABLE t; CREATE TABLE new (x int, n int, id int PRIMARY KEY)");
    sql.run("INSERT INTO new VALUES (0, 10, 1), (0, 30, 3)");
    sql.run("BEGIN; ALTER TABLE new RENAME TO t; DROP TABLE old; COMMIT");
    assertThat(refreshed("e")).isEqualTo("10; 30");
    assertThat(lastRefresh("e")).isEqualTo("incremental|1|1");
  }

  @Test
  void aTransactionOfDefinitionsOutlastsARefresh() {
    sql.run("BEGIN; ALTER DYNAMIC TABLE d RENAME TO c");
    other.run("INSERT INTO t VALUES (3, 30); REFRESH DYNAMIC TABLE d");
    assertThat(sql.run("COMMIT; SELECT count(*) FROM c")).isEqualTo("3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "ALTER TABLE t DROP note # ALTER DYNAMIC TABLE d AS SELECT note, n FROM t # 2BP01",
        "ALTER DYNAMIC TABLE d AS SELECT note, n FROM t # ALTER TABLE t DROP note # 42703",
        "ALTER DYNAMIC TABLE d AS SELECT n FROM t # ALTER DYNAMIC TABLE e AS SELECT id FROM d # 2BP01",
        "ALTER DYNAMIC TABLE e AS SELECT id FROM d # ALTER DYNAMIC TABLE d AS SELECT n FROM t # 42703"
      })
  void twoTransactionsCannotBreakADependantTogether(String slow, String quick, String sqlState) {
    sql.run("BEGIN;" + slow);
    other.run(quick);
    assertThat(sql.error("COMMIT")).startsWith(sqlState);
  }

  @Test
  void droppingATableCancelsItsRefresh() {
    sql.run("CREATE TABLE wide AS SELECT generate_series(1, 100000) AS i");
    sql.run(
        "CREATE DYNAMIC TABLE endless WITH (freshness = '1h', refresh_mode = 'full') AS"
            + " SELECT count(*) FROM wide a, wide b, wide c WHERE (a.i + b.i + c.i) % 7 = 0");
    long id = warehouse.latest().lastTableId();
    CompletableFuture<Void> running = new CompletableFuture<>();
    CompletableFuture<Void> drop = running.thenRunAsync(() -> other.run("DROP TABLE wide CASCADE"));
    assertThatThrownBy(
            () ->
                database
                    .refresher()
                    .refresh(List.of(id), new Cancellation().and(() -> running.complete(null))))
        .hasMessageContainingAll("cancelled", "\"endless\"");
    drop.join();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "ALTER TABLE d ADD x int # 42809 # select list",
        "ALTER DYNAMIC TABLE d DROP COLUMN n # 42809 # select list",
        "ALTER TABLE d ADD PRIMARY KEY (id) # 42809 # GROUP BY",
        "ALTER DYNAMIC TABLE d ALTER n SET DEFAULT 1 # 42809 # coalesce",
        "ALTER DYNAMIC TABLE d RENAME n TO id # 42701 # column 35",
        "ALTER DYNAMIC TABLE t RENAME TO u # 42809 # not a dynamic table",
        "CREATE DYNAMIC TABLE f (id int PRIMARY KEY) AS SELECT 1 # 0A000 # GROUP BY",
        "CREATE DYNAMIC TABLE f (id, PRIMARY KEY (id)) AS SELECT 1 # 0A000 # GROUP BY",
        "ALTER TABLE t ALTER n TYPE bigint # 0A000 # \"d\"",
        "ALTER TABLE t DROP CONSTRAINT t_pkey # 2BP01 # \"d\"",
        "DROP SCHEMA public # 2BP01 # CASCADE",
        "ALTER TABLE t SET SCHEMA system # 42501 # read-only",
        "CREATE OR REPLACE PROCEDURE p() AS $$ $$ # 0A000 # insert_overwrite"
      })
  void refusesAndSaysWhatToDo(String statement, String sqlState, String detail) {
    assertThat(sql.error(statement)).startsWith(sqlState).contains(detail);
  }
}
