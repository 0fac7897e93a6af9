package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.statement.StatementNode;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PastStatementsTest extends SessionFixture {
  private static final String IDS = "SELECT id FROM t FOR VERSION AS OF ";

  @Test
  void queriesReadAnyListedVersionByNumberOrTime() {
    long before = version();
    sql.run("UPDATE t SET n = 11 WHERE id = 1; CALL compact('t'); DELETE FROM t WHERE id = 2");
    String time = sql.run("SELECT committed_at FROM system.versions WHERE version = " + before);

    assertThat(
            sql.run(
                "SELECT version, operation, row_count, rows_inserted, rows_deleted FROM system.versions WHERE table_name = 't' ORDER BY 1 LIMIT 3"))
        .isEqualTo("1|create|0|null|null; 2|write|2|2|0; 3|write|2|1|1");
    assertThat(
            sql.run(
                "SELECT old.id, old.n, t.n FROM t FOR VERSION AS OF $1 AS old LEFT JOIN t USING (id) ORDER BY 1",
                "" + before))
        .isEqualTo("1|10|11; 2|20|null");
    assertThat(sql.run("SELECT sum(t.n) FROM t FOR SYSTEM_TIME AS OF '" + time + "'"))
        .isEqualTo("30");
    assertThat(sql.run("SELECT sum(n) FROM t FOR SYSTEM_TIME AS OF now() + interval '1 minute' x"))
        .isEqualTo("11");
  }

  @Test
  void aVersionHasItsOwnColumnsAndOutlivesItsTable() {
    long before = version();
    sql.run("ALTER TABLE t DROP COLUMN note");
    StatementNode query = sql.session.parse("SELECT * FROM t FOR VERSION AS OF " + before).get(0);
    assertThat(sql.session.describe(query, List.of()).columns()).hasSize(3);
    assertThat(
            sql.session.describe(sql.session.parse(IDS + "$1").get(0), List.of()).parameterTypes())
        .containsExactly(SqlType.BIGINT);

    sql.run("DROP TABLE t; CREATE TABLE saved AS SELECT * FROM t FOR VERSION AS OF " + before);
    assertThat(sql.run("SELECT * FROM saved ORDER BY 1")).isEqualTo("1|10|a; 2|20|null");
  }

  @Test
  void aRollbackIsANewCommitThatDependantsFollow() {
    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1h', refresh_mode = 'incremental') AS SELECT sum(n) FROM t");
    long good = version();
    sql.run(
        "DELETE FROM t WHERE id = 1; INSERT INTO t VALUES (3, 5, 'c'); REFRESH DYNAMIC TABLE d");
    long bad = version();
    sql.run("CALL rollback_to_version('t', " + good + "); REFRESH DYNAMIC TABLE d");

    assertThat(sql.notices).containsExactly("rolled back \"t\": 1 rows inserted, 1 deleted");
    assertThat(sql.run("SELECT * FROM d")).isEqualTo("30");
    assertThat(sql.run("SELECT * FROM d FOR VERSION AS OF " + bad)).isEqualTo("25");
    sql.run(
        "CALL rollback_to_timestamp('t', $1)",
        sql.run("SELECT committed_at FROM system.versions WHERE version = " + bad));
    assertThat(sql.run("SELECT id FROM t ORDER BY 1")).isEqualTo("2; 3");

    assertThat(sql.error("CALL rollback_to_version('d', 1)"))
        .contains("cannot change dynamic table");
    sql.run("ALTER TABLE t ALTER COLUMN note TYPE int USING 0");
    assertThat(sql.error("CALL rollback_to_version('t', " + good + ")"))
        .contains("55000", "column \"note\" has since");
  }

  @Test
  void aRollbackRestoresPartitionsThatWereEmptied() {
    sql.run("CREATE TABLE p (day int, n int) PARTITION BY LIST (day) WITH (sort_order = 'n')");
    sql.run("INSERT INTO p VALUES (1, 2), (1, 1), (1, 1), (2, 3), (NULL, 4)");
    long full = version();
    sql.run("INSERT OVERWRITE p PARTITION (day = 1) SELECT * FROM p WHERE false");
    sql.run("UPDATE p SET day = 2 WHERE n = 4; CALL compact('p')");

    assertThat(sql.run("SELECT n FROM p FOR VERSION AS OF " + full + " WHERE day = 1"))
        .isEqualTo("1; 1; 2");
    sql.run("CALL rollback_to_version('p', " + full + ")");
    assertThat(sql.run("SELECT * FROM p ORDER BY n")).isEqualTo("1|1; 1|1; 1|2; 2|3; null|4");
  }

  @Test
  void whatCannotBeReadIsRefusedWithTheReason() {
    assertThat(sql.error(IDS + "99")).startsWith("22023 version 99 does not exist");
    assertThat(sql.error(IDS + "0")).startsWith("42P01");
    assertThat(sql.error(IDS + "NULL")).startsWith("22023");
    assertThat(sql.error(IDS + "id")).startsWith("42703");
    assertThat(sql.error(IDS + "(SELECT 1)")).startsWith("0A000");
    assertThat(sql.error("WITH t AS (SELECT 1 AS id) " + IDS + "1")).startsWith("42809");
    assertThat(sql.error("SELECT * FROM system.tables FOR VERSION AS OF 1")).startsWith("42809");
    sql.run("CREATE VIEW v AS SELECT * FROM t");
    String ofView = "SELECT * FROM v FOR VERSION AS OF " + version();
    assertThat(sql.error(ofView)).startsWith("42809");
    assertThat(sql.error("DROP VIEW v; " + ofView)).startsWith("42809");
    assertThat(sql.error("CREATE VIEW v AS " + IDS + "2")).startsWith("0A000");
    assertThat(sql.error("SELECT * FROM t FOR SYSTEM_TIME AS OF PROCTIME()"))
        .contains("lookup join");
    assertThat(sql.error("CREATE DYNAMIC TABLE d WITH (freshness = '1h') AS " + IDS + "1"))
        .startsWith("0A000");

    assertThat(sql.error("ALTER TABLE t SET (retention = '2 years')"))
        .startsWith("22023 retention: ");
    assertThat(sql.error("ALTER TABLE t SET (retention = '400d')")).contains("366 days");
    sql.run("ALTER TABLE t SET (retention = '0s')");
    await().untilAsserted(() -> assertThat(sql.error(IDS + "1")).startsWith("72000"));
  }

  @Test
  void aDependantBehindTheRetentionIsRebuiltAndSaysSo() {
    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1h', refresh_mode = 'incremental') AS SELECT sum(n) FROM t");
    sql.run("REFRESH DYNAMIC TABLE d; ALTER TABLE t SET (change_retention = '0s')");
    sql.run("DELETE FROM t WHERE id = 1; CALL compact('t')");
    await().until(() -> Instant.now().isAfter(warehouse.latest().time()));
    warehouse.upkeep().expire();
    sql.run("REFRESH DYNAMIC TABLE d");

    assertThat(sql.run("SELECT * FROM d")).isEqualTo("20");
    assertThat(
            sql.run("SELECT mode, reason FROM system.refresh_history ORDER BY started_at OFFSET 1"))
        .isEqualTo("full|a rebuild, as it fell behind the retention of changes in t");
  }
}
