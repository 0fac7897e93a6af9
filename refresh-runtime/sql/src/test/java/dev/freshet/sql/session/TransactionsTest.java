package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.data.error.FreshetException;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.parser.statement.StatementNode;
import java.util.Collections;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TransactionsTest extends SessionFixture {
  private static final String SUM = "SELECT sum(n) FROM t";
  private static final String INCREMENT = "UPDATE t SET n = n + 1 WHERE id = 1";

  @Test
  void readsItsOwnWritesAndShowsThemOnlyAtCommit() {
    sql.run(
        "BEGIN; CREATE TABLE u (a int); INSERT INTO u VALUES (5); INSERT INTO t SELECT a, a FROM u");
    assertThat(sql.run("UPDATE t SET n = n * 2 WHERE id = 5;" + SUM)).isEqualTo("40");
    assertThat(other.run(SUM)).isEqualTo("30");
    assertThat(sql.run("COMMIT")).isEqualTo("COMMIT");
    assertThat(other.run(SUM)).isEqualTo("40");
  }

  @Test
  void readsOneVersion() {
    sql.run("BEGIN READ ONLY;" + SUM);
    other.run(INCREMENT);
    assertThat(sql.run(SUM)).isEqualTo("30");
    assertThat(sql.error(INCREMENT)).startsWith("25006");
  }

  @Test
  void anErrorAbortsTheTransactionWithItsSettings() {
    sql.run("BEGIN; SET application_name = 'lost';" + INCREMENT);
    sql.error("SELECT * FROM missing");
    assertThat(sql.error(SUM)).startsWith("25P02");
    assertThat(sql.run("COMMIT")).isEqualTo("ROLLBACK");
    assertThat(sql.run(SUM)).isEqualTo("30");
    assertThat(sql.run("SHOW application_name")).isEmpty();
  }

  @Test
  void aLocalSettingEndsWithItsTransaction() {
    assertThat(
            sql.run(
                "BEGIN; SET application_name = kept; SET LOCAL application_name = brief; SHOW application_name"))
        .isEqualTo("brief");
    assertThat(sql.run("COMMIT; SHOW application_name")).isEqualTo("kept");
  }

  @Test
  void aConflictAfterBeginIsASerializationFailure() {
    sql.run("BEGIN;" + INCREMENT);
    other.run(INCREMENT);
    assertThat(sql.error("COMMIT")).startsWith("40001");
    assertThat(sql.run(SUM)).isEqualTo("31");
  }

  @Test
  void aGroupIsReplayedOnlyIfItsClientCannotTell() {
    sql.session.beginGroup();
    sql.run(INCREMENT + ";" + INCREMENT);
    other.run(INCREMENT);
    sql.session.endGroup();
    assertThat(sql.run(SUM)).isEqualTo("33");

    sql.session.beginGroup();
    assertThat(sql.run(INCREMENT)).isEqualTo("UPDATE 1");
    other.run("DELETE FROM t WHERE id = 1");
    assertThatThrownBy(sql.session::endGroup).hasMessageContaining("could not serialize");

    sql.session.beginGroup();
    sql.run(SUM + "; UPDATE t SET n = 0");
    other.run("UPDATE t SET n = 7");
    assertThatThrownBy(sql.session::endGroup).isInstanceOf(FreshetException.class);
    assertThat(sql.run(SUM)).isEqualTo("7");
  }

  @Test
  void copyIsRetriedWithoutAskingForItsDataAgain() {
    sql.copyData =
        () -> {
          other.run(INCREMENT);
          return "3,100,c\n";
        };
    assertThat(sql.run("COPY t FROM STDIN CSV")).isEqualTo("COPY 1");
    assertThat(sql.run(SUM)).isEqualTo("131");
  }

  @Test
  void concurrentClientsLoseNoUpdate() throws InterruptedException, ExecutionException {
    ExecutorService threads = Executors.newFixedThreadPool(6);
    Runnable client =
        () -> {
          try (TestSession session = new TestSession(database, FileAccess.none())) {
            IntStream.range(0, 5).forEach(i -> session.run(INCREMENT));
          }
        };
    for (Future<Object> done :
        threads.invokeAll(Collections.nCopies(6, Executors.callable(client)))) {
      done.get();
    }
    threads.shutdown();
    assertThat(sql.run(SUM)).isEqualTo("60");
  }

  @Test
  void aKeyedStatementRunsOnce() {
    StatementNode increment = sql.session.parse(INCREMENT).get(0);
    sql.session.executeOnce("first", increment, sql);
    other.session.executeOnce("first", increment, other);
    other.session.executeOnce("second", increment, other);
    assertThat(sql.run(SUM)).isEqualTo("32");
  }
}
