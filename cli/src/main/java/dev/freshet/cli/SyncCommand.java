package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.value.TimeZones;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.ImportFolder;
import dev.freshet.sync.SyncRunner;
import java.nio.file.Path;
import java.time.ZoneId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Run a SyncJob that the warehouse has, until stopped. For its pod.")
final class SyncCommand extends Subcommand {
  @Mixin private WarehouseOption location;

  @Option(
      names = "--import",
      paramLabel = "DIR",
      required = true,
      description = "The folder that the job's paths are in.")
  private Path importFolder;

  @Parameters(paramLabel = "NAME", description = "A SyncJob.")
  private String name;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      ZoneId zone = TimeZones.parse(WarehouseZone.of(warehouse.latest()));
      termination.onRequest(Thread.currentThread()::interrupt);
      new SyncRunner(warehouse, name, ImportFolder.confinedTo(importFolder), zone)
          .run(console::remark);
      // The interrupt has done its job, and would only break the closing of files.
      Thread.interrupted();
    }
  }
}
