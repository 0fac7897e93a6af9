package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.freshet.engine.Engine;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.Refresher;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A dynamic table of days, refreshed at times that the test chooses. */
class PartitionedRefreshesTest extends SessionFixture {
  private static final String ROWS = "SELECT extract(day FROM ds), total FROM d ORDER BY ds";

  @BeforeEach
  void createSource() {
    sql.run("CREATE TABLE s (ds date, n int) PARTITION BY LIST (ds)");
    sql.run("INSERT INTO s SELECT date '2021-05-31' + day, 1 FROM generate_series(1, 5) day");
  }

  private void create(String options) {
    sql.run(
        "CREATE DYNAMIC TABLE d PARTITION BY LIST (ds) WITH (freshness = '1h', "
            + options
            + ") AS SELECT ds, sum(6 / n) AS total FROM s GROUP BY ds");
  }

  private Table table() {
    return warehouse.latest().table(TableName.of("d")).orElseThrow();
  }

  private Refresher at(String dayAndTime) {
    Clock clock = Clock.fixed(Instant.parse("2021-06-" + dayAndTime + ":00Z"), ZoneOffset.UTC);
    return new Refresher(warehouse, new Engine(folder.resolve("scratch")), clock);
  }

  private List<RefreshRecord> refreshAt(String dayAndTime) {
    return at(dayAndTime).refresh(List.of(table().id()), new Cancellation());
  }

  private String states() {
    return sql.run(
        "SELECT string_agg(right(partition_value, 1) || left(state, 1) || CASE WHEN stale THEN '!' ELSE '' END, ' ' ORDER BY partition_value) FROM system.partitions WHERE table_name = 'd'");
  }

  private String choresAt() {
    return sql.run("SELECT chores_at FROM system.tables WHERE table_name = 'd'");
  }

  @Test
  void aLateChangeMarksAFrozenPartitionUntilItIsRefreshedByName() {
    create("active_for = '1d'");
    refreshAt("05T12:00");
    sql.run("INSERT INTO s VALUES ('2021-06-02', 2), ('2021-06-05', 2)");
    assertThat(states()).isEqualTo("1f 2f! 3f 4a 5a");

    assertThat(refreshAt("05T13:00").get(0).mode()).isEqualTo(RefreshRecord.Mode.INCREMENTAL);
    assertThat(sql.run(ROWS)).isEqualTo("1|6; 2|6; 3|6; 4|6; 5|9");
    assertThat(states()).isEqualTo("1f 2f! 3f 4a 5a");

    sql.run("REFRESH DYNAMIC TABLE d PARTITION (ds = '2021-06-02')");
    assertThat(sql.run(ROWS)).isEqualTo("1|6; 2|9; 3|6; 4|6; 5|9");
    assertThat(states()).isEqualTo("1f 2f 3f 4a 5a");
    assertThat(
            sql.run(
                "SELECT rows_read FROM system.refresh_history ORDER BY started_at DESC LIMIT 1"))
        .isEqualTo("2");
  }

  @Test
  void anActivePartitionRefreshesAloneAndIncrementally() {
    create("refresh_mode = incremental");
    sql.run("REFRESH DYNAMIC TABLE d; INSERT INTO s VALUES ('2021-06-01', 2), ('2021-06-02', 3)");

    assertThat(sql.run("REFRESH DYNAMIC TABLE d PARTITION (ds = '2021-06-01'); " + ROWS))
        .startsWith("1|9; 2|6;");
    assertThat(sql.run("REFRESH DYNAMIC TABLE d; " + ROWS)).startsWith("1|9; 2|8;");
    assertThat(sql.run("SELECT mode FROM system.refresh_history ORDER BY started_at"))
        .isEqualTo("full; incremental; incremental");
  }

  @Test
  void timeAloneFreezesAndDropsPartitionsAndReleasesTheirState() {
    create("active_for = '26h', retain_for = '3d'");
    refreshAt("05T12:00");
    assertThat(states()).isEqualTo("2f 3f 4a 5a");
    assertThat(choresAt()).isEqualTo("2021-06-06 00:00:00+00");

    refreshAt("06T00:00");
    assertThat(states()).isEqualTo("3f 4a 5a");
    assertThat(choresAt()).isEqualTo("2021-06-06 02:00:00+00");

    assertThat(refreshAt("07T02:00").get(0).reason())
        .endsWith("released the state of frozen partitions");
    assertThat(states()).isEqualTo("4f 5f");
    assertThat(table().stores()).isEmpty();
    assertThat(sql.error("REFRESH DYNAMIC TABLE d PARTITION (ds = '2021-06-01')"))
        .contains("past the table's retention");
  }

  @Test
  void aBackfillKeepsToItsHoursAndGoesOnPastAPartitionThatFails() {
    create("active_for = '1h', backfill_hours = '22:00-06:00'");
    sql.run("INSERT INTO s VALUES ('2021-06-03', 0)");
    refreshAt("05T12:00");
    assertThat(sql.run(ROWS)).isEqualTo("5|6");
    assertThat(choresAt()).isEqualTo("2021-06-05 22:00:00+00");

    assertThatThrownBy(() -> refreshAt("05T22:00"))
        .hasMessage("backfill of \"d\" at ds = '2021-06-03' failed: division by zero");
    assertThat(states()).isEqualTo("1b 2b 3f! 4f 5a");

    assertThat(refreshAt("05T23:00"))
        .extracting(RefreshRecord::rowsInserted)
        .containsExactly(0L, 1L, 1L);
    assertThat(states()).isEqualTo("1f 2f 3f! 4f 5a");
    assertThat(sql.run("SELECT sum(failures) FROM system.tables")).isEqualTo("0");
  }

  @Test
  void aBackfillOfARangeCommitsEachPartition() {
    create("active_for = '1h'");
    refreshAt("05T12:00");
    sql.run(
        "UPDATE s SET n = 2; DELETE FROM s WHERE ds = '2021-06-03'; CALL backfill('d', '2021-06-02', '2021-06-03')");
    long before = version();

    refreshAt("05T13:00");

    assertThat(sql.run(ROWS)).isEqualTo("1|6; 2|3; 4|6; 5|3");
    assertThat(states()).isEqualTo("1f! 2f 4f! 5a");
    assertThat(version()).as("the refresh, the list, and two partitions").isEqualTo(before + 4);
  }

  @Test
  void aResourceCanChangeItsPartitionColumn() {
    String apply =
        "CALL system.apply_dynamic_table('DynamicTable/d', 'd', 'SELECT * FROM s', '1m', 'Auto', 'Local', false, $1)";
    String values =
        "REFRESH DYNAMIC TABLE d; SELECT count(*), sum(row_count) FROM system.partitions WHERE table_name = 'd'";

    sql.run(apply, "{\"column\": \"ds\"}");
    assertThat(sql.run(values)).isEqualTo("5|5");
    sql.run(apply, "{\"column\": \"n\"}");
    assertThat(sql.run(values)).isEqualTo("1|5");
    sql.run(apply, "{}");
    assertThat(sql.run(values)).isEqualTo("1|5");
    assertThat(sql.error(apply, "{\"column\": \"ds\", \"activeFor\": \"soon\"}"))
        .startsWith("22023 partitioning.activeFor");
  }
}
