package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.SyncRunner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Run a SyncJob that the warehouse has, until stopped. For its pod.")
final class SyncCommand extends Subcommand {
  @Mixin private WarehouseOption location;

  @Mixin private JobOptions mounts;

  @Parameters(paramLabel = "NAME", description = "A SyncJob.")
  private String name;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      termination.onRequest(Thread.currentThread()::interrupt);
      new SyncRunner(warehouse, name, mounts.environment(warehouse.latest())).run(console::remark);
      // The interrupt has done its job, and would only break the closing of files.
      Thread.interrupted();
    }
  }
}
