package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

/** LogicalTables on the real clock. The schedule's zone is one where it is about noon. */
abstract class LogicalScenarios {
  @Test
  void runsDailyTablesAndReportsOnTheirDates(Cluster cluster) throws IOException {
    ZoneOffset zone = ZoneOffset.ofHours(12 - LocalTime.now(ZoneOffset.UTC).getHour());
    LocalDate today = LocalDate.now(zone);
    String schedule =
        String.format(
            "schedule: {timeZone: 'Etc/GMT%+d', startDate: '%s'}, ",
            -zone.getTotalSeconds() / 3600, today.minusDays(4));
    String fact =
        schedule
            + "query: 'SELECT * FROM payments', eventTime: paid_on, dataDelay: {maxDelayDays: 1}";
    Namespace space = cluster.createNamespace("daily");
    space.applyWarehouse("");
    space.apply("LogicalTable", "fact", fact + ", primaryKey: [id]");
    space.apply(
        "LogicalTable",
        "total",
        schedule + "compute: Local, query: 'SELECT count(*) AS n FROM fact WHERE ds = ${bizdate}'");
    space.apply(
        "LogicalTable",
        "dim",
        schedule
            + "compute: Local, type: Dimension, query: 'SELECT 1 AS id, 2 AS rank', primaryKey: [id],"
            + " materialization: [{name: ranks, columns: [rank]}]");
    space.await("lt/fact", "Reconciling=True/UpstreamMissing");
    assertThat(space.argoHealth("lt/fact")).isEqualTo("Progressing");
    space.sql(
        String.format("CREATE TABLE payments AS SELECT 1 AS id, date '%s' - 1 AS paid_on", today));
    space.await("lt/total", "Fresh=True/Scheduled");
    space.await("lt/fact", "DataDelay=True/DataDelayOn");
    space.awaitReady("lt/dim");
    assertThat(space.sql("SELECT sum(n), count(*), (SELECT sum(rank) FROM dim) FROM total"))
        .isEqualTo("1|4|8");

    space.sql(
        String.format(
            "INSERT INTO payments VALUES (2, date '%1$s' - 2), (3, date '%1$s' - 4)", today));
    space.kubectl("annotate", "lt/fact", "freshet.dev/refresh=1");
    space.awaitValue(
        "lt/fact", "{.status.lastHandledRefresh} {.status.lateRows} {.status.rowCount}", "1 1 2");
    space.awaitValue("lt/total", "{.status.staleDates[*]}", today.minusDays(2).toString());
    assertThat(space.jobsOf("fact")).isNotEmpty();
    assertThat(space.argoHealth("lt/fact")).isEqualTo("Healthy");

    space.apply(
        "LogicalTable",
        "fact",
        String.format(
            "%s, compute: Local, backfill: {from: '%2$s', to: '%2$s'}", fact, today.minusDays(4)));
    assertThat(space.await("lt/fact", "DataDelay=False/DataDelayOff")).contains("primaryKey");
    space.awaitValue("lt/fact", "{.status.rowCount} {.status.staleDateCount}", "3 0");
    assertThat(space.get("lt/fact", "{.status.backfill}")).endsWith("1 of 1 dates");
    assertThat(space.events("fact")).contains("DataDelayOff");
    space.delete();
  }
}
