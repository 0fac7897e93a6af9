package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/**
 * LogicalTables through the commands, on the real clock. Its rows are a day clear of the window's
 * edges.
 */
class LogicalCommandsTest extends CommandFixture {
  private static final String EXAMPLE = "../examples/late-data";

  @Test
  void catchesUpThenTakesLateRowsByTheWindowOrABackfill() {
    assertThat(capture(console -> Main.run(console, new Termination(), "validate", EXAMPLE)))
        .as("%s", errors)
        .isZero();
    succeed("up", "--once", EXAMPLE);
    assertThat(csv("SELECT sum(revenue) FROM region_revenue")).isEqualTo("sum\n100.00\n");

    csv("INSERT INTO payments VALUES (8, 1, 5, current_date - 3), (9, 1, 7, current_date - 8)");
    succeed("refresh", "fact-payments");
    assertThat(csv("SELECT id FROM fact_payments WHERE id > 7")).isEqualTo("id\n8\n");
    assertThat(
            csv("SELECT late_rows FROM system.logical_tables WHERE table_name = 'fact_payments'"))
        .isEqualTo("late_rows\n1\n");
    assertThat(csv("SELECT sum(revenue) FROM region_revenue")).isEqualTo("sum\n100.00\n");

    String day = csv("SELECT paid_at::date AS day FROM payments WHERE id = 9").split("\n")[1];
    assertThat(succeed("backfill", "fact-payments", "--from", day, "--to", day))
        .contains("1 of 1 dates");
    assertThat(succeed("status")).containsPattern("region_revenue +\\| up to date .*\\| +2 \\|");
    succeed("refresh", "--downstream", "fact-payments");
    assertThat(csv("SELECT sum(revenue) FROM region_revenue")).isEqualTo("sum\n112.00\n");
    assertThat(succeed("history", "region-revenue")).contains("2 stale dates");

    assertThat(freshet("backfill", "fact-payments", "--cancel")).isEqualTo(1);
    assertThat(errors).contains("no backfill under way");
    assertThat(freshet("backfill", "fact-payments")).isEqualTo(2);
  }

  @Test
  void dataDelayWithoutAKeyFailsValidationButStillRuns() throws IOException {
    String file =
        write(
            "fact.yaml",
            "apiVersion: freshet.dev/v1alpha1",
            "kind: LogicalTable",
            "metadata: {name: fact}",
            "spec:",
            "  query: SELECT 1 AS id, timestamp '2021-06-02 10:00' AS paid_at",
            "  eventTime: paid_at",
            "  schedule: {startDate: 2021-06-01}",
            "  dataDelay: {maxDelayDays: 3}");

    assertThat(capture(console -> Main.run(console, new Termination(), "validate", file)))
        .isEqualTo(1);
    assertThat(errors).contains("fact.yaml:8", "needs a primaryKey");
    succeed("up", "--once", file);
    assertThat(errors).contains("data delay is off");
    assertThat(csv("SELECT id, ds FROM fact")).isEqualTo("id,ds\n1,2021-06-02\n");
  }
}
