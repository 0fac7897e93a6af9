package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DynamicStatementsTest extends SessionFixture {
  @BeforeEach
  void defineChain() {
    sql.run(
        "CREATE DYNAMIC TABLE d (key) WITH (freshness = 'downstream') AS SELECT id, 100 / n AS share FROM t");
    sql.run(
        "CREATE DYNAMIC TABLE e WITH (freshness = '5 minutes', auto_refresh_mode = 'incremental') AS SELECT sum(share) AS total FROM d");
  }

  @Test
  void isEmptyUntilRefreshedAndThenIncremental() {
    assertThat(sql.run("SELECT * FROM e")).isEmpty();
    assertThat(sql.run("REFRESH DYNAMIC TABLE e; SELECT key, share FROM d ORDER BY key"))
        .isEqualTo("1|10; 2|5");
    sql.run("INSERT INTO t VALUES (3, 50)");
    assertThat(sql.run("SELECT stale_since IS NOT NULL FROM system.tables WHERE table_name = 'e'"))
        .isEqualTo("t");
    assertThat(sql.run("REFRESH DYNAMIC TABLE e; REFRESH DYNAMIC TABLE e; SELECT * FROM e"))
        .isEqualTo("17");
    assertThat(
            sql.run(
                "SELECT mode FROM system.refresh_history WHERE table_name = 'e' ORDER BY started_at"))
        .isEqualTo("full; incremental; no_change");
    assertThat(sql.run("SELECT * FROM system.dependencies ORDER BY 1")).isEqualTo("d|t; e|d");
    assertThat(sql.run("SELECT table_name, row_count FROM system.partitions ORDER BY 1"))
        .isEqualTo("d|3; e|1; t|3");
    assertThat(sql.run("EXPLAIN DYNAMIC TABLE e")).containsIgnoringCase("incremental");
    assertThat(sql.run("EXPLAIN SELECT n FROM t WHERE id = 1")).contains("Scan");
  }

  @Test
  void aFailedRefreshKeepsTheLastResultUntilTheRowIsCorrected() {
    String status =
        "SELECT failures, sources_changed_since_failure FROM system.tables WHERE table_name = 'd'";
    sql.run("REFRESH DYNAMIC TABLE e; UPDATE t SET n = 0 WHERE id = 1");
    assertThat(sql.error("REFRESH DYNAMIC TABLE e")).startsWith("22012");
    assertThat(sql.run("SELECT * FROM e")).isEqualTo("15");
    assertThat(sql.run(status)).isEqualTo("1|f");
    assertThat(sql.run("UPDATE t SET n = 1 WHERE id = 1;" + status)).isEqualTo("1|t");
    assertThat(sql.run("REFRESH DYNAMIC TABLE e; SELECT * FROM e")).isEqualTo("105");
  }

  @Test
  void altersSettingsAndTheQuery() {
    String settings =
        "SELECT freshness_ms, refresh_mode, compute, suspended, generation FROM system.tables WHERE table_name = 'e'";
    sql.run(
        "ALTER DYNAMIC TABLE e SET (freshness = '1h', compute = 'local'); ALTER DYNAMIC TABLE e SUSPEND");
    assertThat(sql.run(settings)).isEqualTo("3600000|incremental|local|t|1");
    sql.run("ALTER DYNAMIC TABLE e RESUME; ALTER DYNAMIC TABLE e AS SELECT count(*) AS n FROM t");
    assertThat(sql.run(settings)).isEqualTo("3600000|incremental|local|f|2");
    assertThat(sql.run("REFRESH DYNAMIC TABLE e; SELECT n FROM e")).isEqualTo("2");
  }

  @Test
  void dropsDependantsOnlyWithCascade() {
    assertThat(sql.error("DROP TABLE t")).contains("2BP01", "\"d\", \"e\"");
    sql.run("DROP TABLE t CASCADE");
    assertThat(sql.notices).hasSize(2);
    assertThat(sql.run("SELECT count(*) FROM system.tables")).isEqualTo("0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "INSERT INTO d VALUES (1, 1) # 42809 # \"d\"",
        "UPDATE d SET share = 1 # 42809 # \"d\"",
        "DELETE FROM d # 42809 # \"d\"",
        "TRUNCATE d # 42809 # \"d\"",
        "COPY d FROM STDIN # 42809 # \"d\"",
        "DROP TABLE e # 42809 # DROP DYNAMIC TABLE",
        "DROP DYNAMIC TABLE d # 2BP01 # \"e\"",
        "REFRESH DYNAMIC TABLE t # 42809 # column 23",
        "BEGIN; REFRESH DYNAMIC TABLE d # 25001 # transaction block",
        "ALTER DYNAMIC TABLE d SET (freshness = '5 minuts') # 22023 # column 28",
        "ALTER DYNAMIC TABLE d SET (fresh = '5m') # 22023 # column 28",
        "ALTER DYNAMIC TABLE d SET (refresh_mode = 'fast') # 22023 # column 28",
        "ALTER DYNAMIC TABLE d SET (compute = local, compute = local) # 42601 # column 45",
        "CREATE DYNAMIC TABLE f AS SELECT id FROM t # 42P16 # freshness",
        "CREATE DYNAMIC TABLE f WITH (freshness = '1m') AS SELECT id, id FROM t # 42701 # id",
        "CREATE DYNAMIC TABLE f WITH (freshness = '1m') AS SELECT nope FROM t # 42703 # column 58",
        "CREATE DYNAMIC TABLE f WITH (freshness = '1m') AS SELECT kind FROM system.tables # 0A000 # system.tables"
      })
  void refusesByName(String statement, String sqlState, String detail) {
    assertThat(sql.error(statement)).startsWith(sqlState).contains(detail);
  }
}
