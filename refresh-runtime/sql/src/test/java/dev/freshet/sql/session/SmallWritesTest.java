package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.client.FileAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmallWritesTest extends SessionFixture {
  private static final int CLIENTS = 8;

  @ParameterizedTest
  @ValueSource(strings = {"id = %d", "n = 10 * %d", "id IN (SELECT id FROM t WHERE id = %d)"})
  void transactionsConflictOnlyOverTheSameRow(String condition) {
    String update = "BEGIN; UPDATE t SET note = '%s' WHERE " + condition;
    sql.run(String.format(update, "x", 1));
    other.run(String.format(update, "y", 2));
    sql.run("COMMIT");
    other.run("COMMIT");
    assertThat(sql.run("SELECT note FROM t ORDER BY id")).isEqualTo("x; y");

    sql.run(String.format(update, "first", 1));
    other.run(String.format(update, "late", 1));
    sql.run("COMMIT");
    assertThat(other.error("COMMIT")).startsWith("40001");
    assertThat(sql.run("SELECT note FROM t ORDER BY id")).isEqualTo("first; y");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM t WHERE id = 1",
        "SELECT n FROM t WHERE id = 9",
        "SELECT sum(n) FROM t"
      })
  void aTransactionFailsIfWhatItReadHasChanged(String read) {
    sql.run("BEGIN; " + read + "; UPDATE t SET n = 0 WHERE id = 2");
    other.run("INSERT INTO t VALUES (1, 11), (9, 9) ON CONFLICT (id) DO UPDATE SET n = excluded.n");
    assertThat(sql.error("COMMIT")).startsWith("40001");
    assertThat(sql.run("SELECT n FROM t WHERE id = 2")).isEqualTo("20");
  }

  @Test
  void everyStatementSeesTheRowsThatAreHeld() {
    sql.run(
        "CREATE TABLE p (day int, id int, PRIMARY KEY (id, day)) PARTITION BY LIST (day); CREATE TABLE e (a int)");
    assertThat(
            sql.run("BEGIN; INSERT INTO p VALUES (1, 2); SELECT * FROM p WHERE id = 2 AND day = 1"))
        .isEqualTo("1|2");
    assertThat(sql.run("DELETE FROM p WHERE day = 1")).isEqualTo("DELETE 1");
    assertThat(sql.run("INSERT INTO p VALUES (3, 4); SELECT id FROM p WHERE day > 2"))
        .isEqualTo("4");
    assertThat(
            sql.run(
                "INSERT INTO e VALUES (1); SELECT row_count FROM system.tables WHERE table_name = 'e'"))
        .isEqualTo("1");
    assertThat(
            sql.error(
                "ROLLBACK; BEGIN; INSERT INTO e VALUES (1); ALTER TABLE e ADD b int NOT NULL"))
        .startsWith("23502");
    assertThat(
            sql.error(
                "ROLLBACK; BEGIN; INSERT INTO t VALUES (3, 3); UPDATE t SET id = 3 WHERE id = 1"))
        .startsWith("23505");
  }

  @Test
  void clientsShareCommitsAndLoseNothing() throws Exception {
    int rounds = 6;
    long before = version();
    AtomicInteger winners = new AtomicInteger();
    inParallel(
        (session, client) -> {
          for (int round = 0; round < rounds; round++) {
            session.run("UPDATE t SET n = n + 1 WHERE id = 1");
            session.run("INSERT INTO t VALUES (" + (100 * client + round + 100) + ", 0)");
            try {
              session.run("INSERT INTO t VALUES (" + (round + 10) + ", 0)");
              winners.incrementAndGet();
            } catch (FreshetException e) {
              assertThat(e.state()).isEqualTo(SqlState.UNIQUE_VIOLATION);
            }
          }
        });
    assertThat(winners).hasValue(rounds);
    assertThat(sql.run("SELECT count(*), max(n) FROM t"))
        .isEqualTo((2 + (CLIENTS + 1) * rounds) + "|" + (10 + CLIENTS * rounds));
    assertThat(version() - before).isLessThanOrEqualTo((2L * CLIENTS + 1) * rounds);
  }

  @Test
  void transfersKeepTheTotal() throws Exception {
    sql.run("INSERT INTO t SELECT g, 0 FROM generate_series(3, 12) g");
    inParallel(
        (session, client) -> {
          Random random = new Random(client);
          for (int done = 0; done < 4; ) {
            int from = 1 + random.nextInt(12);
            int balance =
                Integer.parseInt(session.run("BEGIN; SELECT n FROM t WHERE id = " + from));
            session.run("UPDATE t SET n = " + (balance - 1) + " WHERE id = " + from);
            session.run(
                "UPDATE t SET n = n + 1 WHERE "
                    + (client % 2 == 0 ? "id" : "abs(id)")
                    + " = "
                    + (1 + random.nextInt(12)));
            try {
              session.run("COMMIT");
              done++;
            } catch (FreshetException e) {
              assertThat(e.state()).isEqualTo(SqlState.SERIALIZATION_FAILURE);
            }
          }
        });
    assertThat(sql.run("SELECT sum(n) FROM t")).isEqualTo("30");
  }

  @Test
  void readsByKeyFollowEveryChange() {
    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1m') AS SELECT note, sum(n) AS total FROM t GROUP BY note");
    Random random = new Random(7);
    for (int round = 0; round < 14; round++) {
      int id = random.nextInt(6);
      String[] changes = {
        "INSERT INTO t VALUES (" + id + ", 1, 'b') ON CONFLICT (id) DO UPDATE SET n = t.n + 1",
        "UPDATE t SET note = chr(97 + n % 3) WHERE id >= " + id,
        "DELETE FROM t WHERE id = " + id,
        "CALL compact('t')",
        "BEGIN; DELETE FROM t; SELECT * FROM t WHERE id = 1; ROLLBACK",
        "ALTER TABLE t ADD c" + round + " int DEFAULT 5",
        "INSERT OVERWRITE t (id, n, note) SELECT g, g, 'a' FROM generate_series(1, " + id + ") g"
      };
      other.run(changes[round % changes.length] + "; REFRESH DYNAMIC TABLE d");
      // Enough of them to have the indexes built, also after a change of columns.
      for (int key = 0; key < 24; key++) {
        assertSameWithoutIndex("SELECT * FROM t x WHERE %s = " + key % 6, "x.id");
        assertSameWithoutIndex(
            "SELECT total AS sum FROM d WHERE %s = '" + (char) ('a' + key % 3) + "'", "note");
        assertSameWithoutIndex("SELECT count(*) FROM t WHERE %s IN ('a', 'b', 'a')", "note");
      }
    }
    assertThat(sql.run("SELECT n FROM t WHERE id = 1.5")).isEmpty();
    assertThat(sql.run("SELECT n FROM t WHERE id = 9999999999")).isEmpty();
    assertThat(sql.error("SELECT n FROM t WHERE id = 'x'")).startsWith("22P02");
    assertThat(sql.error("CREATE USER ann; SET ROLE ann; SELECT n FROM t WHERE id = 1"))
        .startsWith("42501");
  }

  private void assertSameWithoutIndex(String query, String column) {
    assertThat(sql.run(String.format(query, column)))
        .as(query)
        .isEqualTo(sql.run(String.format(query, "coalesce(" + column + ", " + column + ")")));
  }

  private void inParallel(ObjIntConsumer<TestSession> work) throws Exception {
    List<Callable<Object>> clients = new ArrayList<>();
    for (int client = 0; client < CLIENTS; client++) {
      int number = client;
      clients.add(
          Executors.callable(
              () -> {
                try (TestSession session = new TestSession(database, FileAccess.none())) {
                  work.accept(session, number);
                }
              }));
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Object> outcome : threads.invokeAll(clients)) {
        outcome.get();
      }
    } finally {
      threads.shutdown();
    }
  }
}
