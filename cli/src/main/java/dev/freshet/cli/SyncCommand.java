package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.value.TimeZones;
import dev.freshet.sql.resource.RecordExpressions;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.ImportFolder;
import dev.freshet.sync.JobEnvironment;
import dev.freshet.sync.SyncRunner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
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
      description = "The folder that the job's paths are in.")
  private Path importFolder;

  @Option(
      names = "--secret",
      paramLabel = "DIR",
      description = "The job's Secret, as a folder with a file for each key.")
  private Path secretFolder;

  @Parameters(paramLabel = "NAME", description = "A SyncJob.")
  private String name;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      ZoneId zone = TimeZones.parse(WarehouseZone.of(warehouse.latest()));
      termination.onRequest(Thread.currentThread()::interrupt);
      ImportFolder imports =
          importFolder == null ? ImportFolder.none() : ImportFolder.confinedTo(importFolder);
      JobEnvironment environment =
          new JobEnvironment(imports, zone, new RecordExpressions(), this::readSecret);
      new SyncRunner(warehouse, name, environment).run(console::remark);
      // The interrupt has done its job, and would only break the closing of files.
      Thread.interrupted();
    }
  }

  private Map<String, String> readSecret(String secretName) {
    if (secretFolder == null) {
      throw new FreshetException(
          SqlState.UNDEFINED_OBJECT, "the job needs Secret " + secretName + ": give --secret");
    }
    Map<String, String> keys = new HashMap<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(secretFolder, Files::isRegularFile)) {
      for (Path file : files) {
        keys.put(
            file.getFileName().toString(),
            new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new FreshetException(
          SqlState.IO_ERROR, "cannot read Secret " + secretName + ": " + e, e);
    }
    return keys;
  }
}
