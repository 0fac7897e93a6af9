package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.console.JsonPrinter;
import dev.freshet.cli.report.Queries;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.SyncJobs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List a warehouse's tables and SyncJobs, and how fresh they are.")
final class StatusCommand extends Subcommand {
  private static final String QUERY =
      "SELECT table_name, kind, row_count, freshness,"
          + " CASE WHEN kind <> 'dynamic' THEN NULL WHEN suspended THEN 'suspended'"
          + " WHEN failures > 0 THEN 'failing' WHEN refreshed_generation < generation THEN 'pending'"
          + " WHEN stale_since IS NOT NULL THEN 'behind' ELSE 'up to date' END AS status,"
          + " date_trunc('second', data_time) AS data_time, error"
          + " FROM system.tables ORDER BY table_name";

  private static final String JOBS_QUERY =
      "SELECT name AS sync_job, CASE WHEN error IS NOT NULL THEN 'stalled'"
          + " WHEN loaded_generation < generation THEN 'loading' WHEN lag_ms > 0 THEN 'behind'"
          + " ELSE 'up to date' END AS status, lag_ms, rows_written, rows_rejected, \"position\","
          + " error, left_at_source FROM system.sync_jobs ORDER BY name";

  private static final String LOGICAL_QUERY =
      "SELECT table_name AS logical_table, CASE WHEN suspended THEN 'suspended'"
          + " WHEN error IS NOT NULL THEN 'failing' WHEN waiting_for IS NOT NULL THEN 'waits for ' || waiting_for"
          + " WHEN next_run_at <= now() THEN 'behind' ELSE 'up to date' END AS status,"
          + " last_date, next_run_at, delay_days, late_rows,"
          + " cardinality(string_to_array(stale_dates, ',')) AS stale_dates, backfill, error"
          + " FROM system.logical_tables ORDER BY table_name";

  @Mixin private WarehouseOption location;
  @Mixin private OutputOption output;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      if (output.format() == OutputOption.Format.JSON) {
        // One document: a job's row is told from a table's by its sync_job.
        Queries queries = OutputOption.queries(console, warehouse);
        console.println(
            JsonPrinter.toJson(queries.query(QUERY))
                .addAll(JsonPrinter.toJson(queries.query(JOBS_QUERY)))
                .addAll(JsonPrinter.toJson(queries.query(LOGICAL_QUERY)))
                .toPrettyString());
        return;
      }
      output.printQuery(console, warehouse, QUERY);
      if (!SyncJobs.statuses(warehouse.latest()).isEmpty()) {
        output.printQuery(console, warehouse, JOBS_QUERY);
      }
      if (warehouse.latest().tables().stream().anyMatch(LogicalRecords::isLogical)) {
        output.printQuery(console, warehouse, LOGICAL_QUERY);
      }
    }
  }
}
