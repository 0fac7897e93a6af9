package dev.freshet.sql.logical;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LogicalDefinitionsTest extends LogicalFixture {
  private static final String GROUPS =
      ", 'materialization': [{'name': 'money', 'columns': ['amount']}]";

  @Test
  void removingTheKeyTurnsDataDelayOffAndKeepsTheRows() {
    apply("fact", FACT + DELAY);
    run("fact");
    long version = warehouse.latest().number();
    apply("fact", FACT + DELAY);
    assertThat(warehouse.latest().number()).isEqualTo(version);

    apply("fact", FACT.replace("['id']", "[]") + DELAY);
    sql("INSERT INTO payments VALUES (20, 1, '2021-06-05'), (6, 1, '2021-06-06')");
    nextDay();
    run("fact");
    assertDays("fact", "1:1, 2:2, 3:3, 4:4, 5:5, 6:6, 6:6");
    assertThatThrownBy(() -> apply("fact", FACT + DELAY)).hasMessageContaining("(2021-06-06, 6)");

    sql("DELETE FROM payments WHERE id = 6 AND amount = 1");
    runner().rerun(id("fact"));
    apply("fact", FACT + DELAY);
    runner().rerun(id("fact"));
    assertDays("fact", "1:1, 2:2, 3:3, 4:4, 5:5, 20:5, 6:6");
  }

  @Test
  void aNewQueryRerunsTheWindowAndLeavesEarlierDatesStale() {
    apply("fact", FACT + DELAY);
    run("fact");
    String wider = FACT.replace("id, amount", "-id AS minus, id, amount") + DELAY;
    apply("fact", wider);
    run("fact");
    assertThat(sql("SELECT minus FROM fact ORDER BY ds")).isEqualTo("null, -2, -3, -4, -5");
    assertThat(status("fact").ledger().staleDates()).hasToString("[2021-06-01]");

    apply("fact", wider + ", 'rebuild': 'once'");
    run("fact");
    assertThat(sql("SELECT sum(minus) FROM fact")).isEqualTo("-15");
    assertThatThrownBy(() -> apply("fact", FACT.replace("amount", "amount::text")))
        .hasMessageContaining("hold column \"amount\" as integer");
    sql("CREATE DYNAMIC TABLE reader WITH (freshness = '1h') AS SELECT minus FROM fact");
    assertThatThrownBy(() -> apply("fact", FACT)).hasMessageContaining("\"reader\"");
  }

  @Test
  void groupsOfColumnsAreTablesUnderOneName() {
    apply("fact", FACT + GROUPS);
    apply("total", "'query': 'SELECT sum(amount) AS total FROM fact WHERE ds = DATE `${bizdate}`'");
    run("total", "fact", "total");

    assertThat(sql("SELECT * FROM fact WHERE id = 2"))
        .isEqualTo("2 20 2021-06-02 00:00:00+00 2021-06-02");
    assertThat(sql("SELECT * FROM fact__money WHERE id = 2")).isEqualTo("2 20 2021-06-02");
    assertThat(sql("SELECT total FROM total ORDER BY ds")).isEqualTo("10, 20, 30, 40, 50");
    assertThatThrownBy(() -> apply("fact", FACT)).hasMessageContaining("cannot change");
    assertThatThrownBy(() -> sql("DELETE FROM fact__money")).hasMessageContaining("logical table");
    assertThatThrownBy(() -> sql("DROP VIEW fact CASCADE"))
        .hasMessageContaining("LogicalTable/fact");

    sql("CALL system.release_resource('LogicalTable/fact', 'Retain')");
    assertThat(status("fact").dueAt()).isEmpty();
    apply("fact", FACT + GROUPS);
    sql("CALL system.release_resource('LogicalTable/total', 'Drop')");
    sql("CALL system.release_resource('LogicalTable/fact', 'Drop')");
    assertThat(sql("SELECT table_name FROM system.tables")).isEqualTo("payments");
  }

  @Test
  void refusesWhatWouldBreakIt() {
    apply("fact", FACT);
    sql("CREATE DYNAMIC TABLE copied WITH (freshness = '1h') AS SELECT * FROM fact");

    assertThatThrownBy(() -> apply("fact", FACT.replace("payments", "copied")))
        .hasMessageContaining("cycle");
    assertThatThrownBy(() -> sql("TRUNCATE fact")).hasMessageContaining("logical table");
    assertThatThrownBy(() -> sql("DROP TABLE payments")).hasMessageContaining("\"fact\"");
    assertThatThrownBy(() -> sql("ALTER TABLE payments DROP COLUMN amount"))
        .hasMessageContaining("\"fact\"");
    assertThatThrownBy(() -> apply("payments", FACT)).hasMessageContaining("already exists");
  }

  @Test
  void namesTheFieldAtFault() {
    Map.of(
            FACT.replace("['id']", "['key']"),
            "spec.primaryKey: the query has no column \"key\"",
            FACT.replace("'paid_at'", "'amount'"),
            "spec.eventTime: column \"amount\"",
            "'query': 'SELECT 1'",
            "spec.eventTime: a Fact needs one",
            "'query': 'SELECT `day ${bizdate}`'",
            "cannot be part of a string",
            "'query': 'SELECT ${today}'",
            "the only parameter",
            FACT + DELAY + GROUPS,
            "cannot be combined",
            FACT + ", 'backfill': {'from': '2021-06-01', 'to': '2021-06-06'}",
            "is not over yet")
        .forEach(
            (spec, error) ->
                assertThatThrownBy(() -> apply("fact", spec)).hasMessageContaining(error));
    Map.of(
            ", 'cron': '0 * * * *'", "spec.schedule.cron",
            ", 'timeZone': 'Mars'", "spec.schedule.timeZone",
            ", 'startDate': '2021-02-30'", "spec.schedule.startDate",
            ", 'timeout': 'long'", "spec.schedule.timeout")
        .forEach(
            (field, error) ->
                assertThatThrownBy(() -> apply("fact", FACT, field)).hasMessageContaining(error));
  }
}
