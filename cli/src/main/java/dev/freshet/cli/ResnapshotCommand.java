package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.sql.session.Database;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.SyncJobs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Make a SyncJob read its source again, now or when it next runs.")
final class ResnapshotCommand extends Subcommand {
  @Mixin private WarehouseOption location;

  @Parameters(paramLabel = "NAME", description = "A SyncJob.")
  private String name;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      new Database(warehouse, WarehouseOption.scratch())
          .commit(transaction -> SyncJobs.requestResnapshot(transaction, name));
    }
  }
}
