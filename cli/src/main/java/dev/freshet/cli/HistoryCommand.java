package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.storage.Warehouse;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "List a dynamic table's refreshes, oldest first.")
final class HistoryCommand extends Subcommand {
  private static final String QUERY =
      "SELECT started_at, mode, reason, duration_ms, rows_read, rows_inserted, rows_deleted, error"
          + " FROM system.refresh_history WHERE table_name = $1 ORDER BY started_at";

  @Mixin private WarehouseOption location;
  @Mixin private OutputOption output;

  @Parameters(paramLabel = "NAME", description = "A dynamic table.")
  private String name;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      output.printQuery(
          console, warehouse, QUERY, TableArgument.resolve(warehouse, name).name().toString());
    }
  }
}
