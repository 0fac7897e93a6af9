package dev.freshet.e2e.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.e2e.support.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What holds for every database. The source has the tables a and b, of an id and a number. */
abstract class DatabaseContract extends JobTestBase {
  static final String BOTH = "{target: a}, {target: b}";

  Connection source;

  /** The YAML of the job's source. */
  abstract String sourceSpec();

  /** Makes the log from the job's position unreadable. */
  abstract void dropLog() throws SQLException;

  void createTables() throws SQLException {
    change(
        "CREATE TABLE a (id int PRIMARY KEY, n int); CREATE TABLE b (id int PRIMARY KEY, n int)");
  }

  @AfterEach
  void disconnect() throws SQLException {
    source.close();
  }

  void define(String job, String tables) {
    define("source: {" + sourceSpec() + "}, " + job + " tables: [" + tables + "]");
  }

  void change(String sql) throws SQLException {
    Sql.execute(source, sql);
  }

  void assertCopied(String... tables) throws SQLException {
    for (String table : tables) {
      assertThat(freshet.bag("SELECT * FROM " + table))
          .isEqualTo(Sql.bag(source, "SELECT * FROM " + table));
    }
  }

  @Test
  void copiesASnapshotAndThenTheLog() throws SQLException {
    change("INSERT INTO a VALUES (1, 1), (2, 2), (3, 3)");
    define("", BOTH);
    load();
    assertCopied("a", "b");

    change(
        "INSERT INTO b VALUES (1, NULL); UPDATE a SET n = 10 WHERE id = 1; UPDATE a SET id = 20 WHERE id = 2; DELETE FROM a WHERE id = 3");
    change("CREATE TABLE other (id int); INSERT INTO other VALUES (1)");
    load();
    assertCopied("a", "b");

    change(
        "TRUNCATE a; INSERT INTO a VALUES (4, 4); ALTER TABLE b ADD COLUMN note text; INSERT INTO b VALUES (2, 2, 'new')");
    load();
    assertCopied("a", "b");

    change(
        "UPDATE b SET note = 'later' WHERE id = 2; ALTER TABLE a ADD COLUMN filled int NOT NULL DEFAULT 7");
    load();
    assertCopied("a", "b");
    assertThat(status("lag_ms, error, \"position\" IS NOT NULL")).isEqualTo("0|null|t");
  }

  @Test
  void aKillAtAnyStageArchivesEachChangeOnce() throws SQLException {
    change("INSERT INTO a VALUES (1, 1)");
    define("jobType: Insert,", BOTH);
    loadAndDie(Death.BEFORE_COMMIT);
    assertThat(rows("SELECT table_name FROM system.tables"))
        .as("nothing of a killed snapshot")
        .isEmpty();
    loadAndDie(Death.AFTER_COMMIT);

    change("INSERT INTO a VALUES (2, 2), (3, 3)");
    loadAndDie(Death.BEFORE_COMMIT);
    loadAndDie(Death.AFTER_COMMIT);
    change("UPDATE a SET n = 20 WHERE id = 2; DELETE FROM a WHERE id = 3");
    load();

    assertThat(rows("SELECT id, _op FROM a WHERE _event_time > now() - interval '1 hour'"))
        .containsExactly("1|snapshot", "2|insert", "2|update", "3|delete", "3|insert");
  }

  @Test
  void transactionsShowWholeAcrossTablesWithTwoRunnersAndASnapshotUnderWay() throws Exception {
    change("INSERT INTO a VALUES (0, 0); INSERT INTO b VALUES (0, 0)");
    define("", BOTH);
    List<List<String>> logs = List.of(follow(), follow());
    AtomicInteger next = new AtomicInteger();
    Set<String> counts = new HashSet<>();
    Set<String> balances = new HashSet<>();

    eventually(
        () -> {
          for (int i = 0; i < 10; i++) {
            change(
                String.format(
                    "BEGIN; INSERT INTO a VALUES (%1$d, %1$d); UPDATE b SET n = n - %1$d; COMMIT",
                    next.incrementAndGet()));
          }
          balances.addAll(rows("SELECT (SELECT sum(n) FROM a) + (SELECT sum(n) FROM b)"));
          counts.addAll(rows("SELECT count(*) FROM a"));
          assertThat(counts).hasSizeGreaterThan(5);
        });

    eventually(() -> assertCopied("a", "b"));
    assertThat(balances).containsExactly("0");
    eventually(() -> assertThat(logs.toString()).contains("standing by"));
    assertThat(logs.toString()).doesNotContain("stalled");
  }

  @Test
  void aDroppedPositionStallsUntilAResnapshotWhichHandsOnOnlyTheDifference() throws SQLException {
    change("INSERT INTO a VALUES (1, 1), (2, 2), (3, 3), (4, 4)");
    define("", BOTH);
    load();
    freshet.createDynamicTable("copy", "incremental", "SELECT * FROM a");
    freshet.refresh("copy");
    change("DELETE FROM a WHERE id = 1; UPDATE a SET n = 20 WHERE id = 2");
    dropLog();

    assertThatThrownBy(this::load)
        .hasMessageEndingWith("changes may have been missed: resnapshot to repair the tables");
    resnapshot();
    load();
    freshet.refresh("copy");

    assertCopied("a");
    assertThat(freshet.history("copy", "rows_read, rows_inserted, rows_deleted"))
        .endsWith(List.of("3", "1", "2"));
  }

  @Test
  void aChangeThatCannotBeAppliedStallsAndLosesNothing() throws SQLException {
    change("INSERT INTO a VALUES (1, 1)");
    define(
        "",
        "{target: a}, {target: b, columns: [{name: id, type: int}, {name: n, type: smallint}]}");
    load();

    change("INSERT INTO b VALUES (1, 1)");
    change("BEGIN; INSERT INTO a VALUES (2, 2); INSERT INTO b VALUES (2, 70000); COMMIT");
    assertThatThrownBy(this::load)
        .hasMessageMatching(".*\\.b \\(id=2\\) at .*, column n: .*out of range.*");
    assertThat(rows("SELECT 'a', id FROM a UNION ALL SELECT 'b', id FROM b"))
        .containsExactly("a|1", "b|1");

    define(
        "onBadRecord: {deadLetterTable: rejects},",
        "{target: a}, {target: b, columns: [{name: id, type: int}, {name: n, type: smallint}]}");
    change("ALTER TABLE a DROP COLUMN n; INSERT INTO a VALUES (3)");
    assertThatThrownBy(this::load).hasMessageContaining("no longer has the column \"n\"");
    assertThat(rows("SELECT * FROM a")).containsExactly("1|1", "2|2");

    resnapshot();
    load();
    assertThat(rows("SELECT * FROM a")).containsExactly("1|null", "2|null", "3|null");
    assertThat(rows("SELECT DISTINCT record FROM rejects"))
        .containsExactly("{\"id\":\"2\",\"n\":\"70000\"}");
  }

  @Test
  void aWrongPasswordIsNotShown() {
    define("", BOTH);
    secret.put("password", "wrong-password");

    assertThatThrownBy(this::load)
        .hasMessageContaining("password")
        .hasMessageNotContaining("wrong-password");
  }
}
