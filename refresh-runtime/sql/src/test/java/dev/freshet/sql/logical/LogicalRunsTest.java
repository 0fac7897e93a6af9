package dev.freshet.sql.logical;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.refresh.RefreshRecord;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class LogicalRunsTest extends LogicalFixture {
  private static final String TOTAL =
      "'query': 'SELECT sum(amount) AS total FROM fact WHERE ds BETWEEN ${bizdate} - 1 AND ${bizdate}'";

  @Test
  void runsEachDateAtItsTimeInItsZone() {
    now = Instant.parse("2021-06-03T05:59:59Z");
    apply("fact", FACT, ", 'timeZone': 'America/New_York'");
    run("fact");
    assertDays("fact", "2:1");

    now = now.plusSeconds(1);
    apply("fact", FACT + ", 'suspend': true", ", 'timeZone': 'America/New_York'");
    run("fact");
    assertDays("fact", "2:1");
    apply("fact", FACT, ", 'timeZone': 'America/New_York'");
    run("fact");
    assertDays("fact", "2:1, 3:2");
    assertThat(status("fact").dueAt()).contains(Instant.parse("2021-06-04T06:00:00Z"));
  }

  @Test
  void redoesOnlyTheChangedDatesOfTheWindowInOneCommit() {
    apply("fact", FACT + DELAY);
    run("fact");
    sql("CREATE DYNAMIC TABLE follower WITH (freshness = '1h') AS SELECT * FROM fact");
    sql("REFRESH DYNAMIC TABLE follower");
    runner().rerun(id("fact"));
    assertThat(lastRun().mode()).isEqualTo(RefreshRecord.Mode.NO_CHANGE);
    assertThat(lastRun().rowsRead()).isZero();

    sql("UPDATE payments SET paid_at = '2021-06-05 23:59' WHERE id = 3");
    sql("INSERT INTO payments VALUES (20, 1, '2021-06-02'), (21, 1, '2021-06-02'), (22, 1, NULL)");
    nextDay();
    long before = warehouse.latest().number();
    run("fact");

    assertThat(warehouse.latest().number()).isEqualTo(before + 1);
    assertThat(lastRun().reason()).endsWith("computed 3 of 4 dates");
    assertDays("fact", "1:1, 2:2, 4:4, 3:5, 5:5, 6:6");
    sql("REFRESH DYNAMIC TABLE follower");
    assertDays("follower", "1:1, 2:2, 4:4, 3:5, 5:5, 6:6");
    nextDay();
    run("fact");
    assertThat(sql("SELECT late_rows, stale_dates FROM system.logical_tables"))
        .isEqualTo("2 2021-06-02");
    assertThat(sql("SELECT partition_value FROM system.partitions WHERE stale"))
        .isEqualTo("2021-06-02");
  }

  @Test
  void aDependantWaitsAndThenShowsTheDatesThatReadAChangeAsStale() {
    apply("fact", FACT + DELAY);
    apply("total", TOTAL);
    run("total");
    assertThat(status("total").waitingFor(now)).contains("logical table fact");
    assertThat(status("total").dueAt()).isEmpty();
    run("fact", "total");

    sql("INSERT INTO payments VALUES (20, 1, '2021-06-03')");
    nextDay();
    run("fact", "total");
    assertThat(sql("SELECT total FROM total ORDER BY ds")).isEqualTo("10, 30, 50, 70, 90, 110");
    assertThat(status("total").ledger().staleDates()).hasToString("[2021-06-03, 2021-06-04]");

    runner().rerunStaleDependants(id("fact"));
    assertThat(sql("SELECT total FROM total ORDER BY ds")).isEqualTo("10, 30, 51, 71, 90, 110");
    assertThat(status("total").ledger().staleDates()).isEmpty();
  }

  @Test
  void refreshesDynamicTablesUpstreamAndWaitsForTheirSyncJob() {
    sql(
        "CREATE DYNAMIC TABLE recent WITH (freshness = 'downstream') AS SELECT * FROM payments WHERE id > 3");
    apply("fact", FACT.replace("payments", "recent"));
    syncJob("'loadedGeneration': 0");
    run("fact");
    assertThat(status("fact").waitingFor(now)).contains("the first load of SyncJob feed");

    syncJob("'loadedGeneration': 1, 'behindSince': '2021-06-05T23:59:00Z'");
    run("fact");
    assertDays("fact", "4:4");
    syncJob("'loadedGeneration': 1, 'behindSince': '2021-06-06T00:00:00Z'");
    run("fact");
    assertDays("fact", "4:4, 5:5");
  }

  private void syncJob(String progress) {
    String job =
        "{'generation': 1, 'spec': {'source': {'files': {'path': 'in', 'format': 'Csv'}}, 'tables': [{'target': 'payments'}]}, "
            + progress
            + "}";
    database.commit(
        transaction -> transaction.setWarehouseProperty("sync.job.feed", job.replace('\'', '"')));
  }

  @Test
  void aPastSnapshotKeepsItsRows() {
    String dimension =
        "'type': 'Dimension', 'query': 'SELECT id FROM payments WHERE id < 2', 'primaryKey': ['id']";
    now = Instant.parse("2021-06-02T02:00:00Z");
    apply("dim", dimension);
    run("dim");
    sql("DELETE FROM payments WHERE id = 0");
    nextDay();
    runner().rerun(id("dim"));
    assertDays("dim", "0:1, 1:1, 1:2");

    apply("dim", dimension.replace("< 2", "= 5") + ", 'rebuild': '1'");
    run("dim");
    assertDays("dim", "0:1, 1:1, 5:2");
    assertThatThrownBy(() -> sql("CALL backfill('dim', '2021-06-01', '2021-06-01')"))
        .hasMessageContaining("a Dimension has none");
  }

  @Test
  void aDuplicateKeyFailsTheRunWhichIsRetriedAndThenWaitsADay() {
    sql("INSERT INTO payments VALUES (3, 1, '2021-06-03 12:00')");
    apply("fact", FACT, ", 'retries': 1, 'retryDelay': '10m'");
    assertThatThrownBy(() -> run("fact")).hasMessageContaining("(ds, id)=(2021-06-03, 3)");
    assertDays("fact", "");
    run("fact");
    assertThat(status("fact").dueAt()).contains(now.plusSeconds(600));

    now = now.plusSeconds(600);
    assertThatThrownBy(() -> run("fact")).hasMessageContaining("duplicate key");
    assertThat(status("fact").isOutOfRetries()).isTrue();
    assertThat(status("fact").dueAt()).contains(Instant.parse("2021-06-07T02:00:00Z"));

    sql("DELETE FROM payments WHERE amount = 1");
    runner().rerun(id("fact"));
    assertThat(sql("SELECT attempts, last_date FROM system.logical_tables"))
        .isEqualTo("0 2021-06-05");
  }

  @Test
  void aRunEndsAtItsTimeout() {
    apply("fact", FACT, ", 'timeout': '1s'");
    tick = Duration.ofSeconds(1);
    assertThatThrownBy(() -> run("fact")).hasMessageContaining("timeout of 1s");
    assertDays("fact", "");
  }

  @Test
  void aBackfillGivesWayToTheDailyRunAndCanBeCancelled() {
    apply("fact", FACT);
    run("fact");
    sql("UPDATE payments SET amount = 0");
    apply("fact", FACT + ", 'backfill': {'from': '2021-05-31', 'to': '2021-06-05'}");
    runs.clear();
    afterEachRun =
        () -> {
          if (runs.size() == 1) {
            nextDay();
          } else if (runs.size() == 3) {
            sql("CALL cancel_backfill('fact')");
          }
        };
    runner().runNow(id("fact"));

    assertThat(runs).hasSize(3);
    assertThat(runs.get(1).reason()).startsWith("the run of 2021-06-06");
    assertThat(sql("SELECT backfill FROM system.logical_tables"))
        .isEqualTo("2021-05-31 to 2021-06-05: 2 of 6 dates, cancelled");
    assertThat(sql("SELECT amount FROM fact ORDER BY ds")).isEqualTo("10, 20, 30, 0, 0, 0");

    sql("CALL backfill('fact', '2021-05-31', '2021-06-03')");
    run("fact");
    assertThat(sql("SELECT count(*), sum(amount) FROM fact")).isEqualTo("7 0");
  }
}
