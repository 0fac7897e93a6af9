package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.pipeline.Pipeline;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.Preview;
import dev.freshet.sync.SyncJobs;
import dev.freshet.sync.SyncStatus;
import dev.freshet.sync.spec.SyncSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Show the first rows that a SyncJob would write, or that a table has. It changes nothing.")
final class PreviewCommand extends Subcommand {
  @Mixin private WarehouseOption location;
  @Mixin private OutputOption output;
  @Mixin private JobOptions mounts;

  @Option(
      names = "--limit",
      paramLabel = "N",
      defaultValue = "20",
      description = "The most rows to show of a table.")
  private int limit;

  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "A SyncJob, or else a table. For a table of a job's name, write table/NAME.")
  private String name;

  @Parameters(
      index = "1..*",
      paramLabel = "PATH",
      description =
          "YAML files or folders with the job, if it is not applied yet, and with its Secret.")
  private List<Path> paths;

  @Override
  void run(Console console, Termination termination) {
    if (limit < 1) {
      throw new FreshetException(SqlState.INVALID_PARAMETER_VALUE, "--limit must be at least 1");
    }
    Pipeline pipeline = Pipeline.read(paths == null ? List.of() : paths);
    Optional<SyncSpec> inFiles = pipeline.syncJob(name);
    termination.onRequest(Thread.currentThread()::interrupt);
    if (inFiles.isPresent() && !Files.exists(location.folder())) {
      previewJob(console, inFiles.get(), WarehouseVersion.EMPTY, pipeline);
      return;
    }
    try (Warehouse warehouse = location.open()) {
      WarehouseVersion version = warehouse.latest();
      Optional<SyncSpec> job =
          inFiles.or(() -> SyncJobs.status(version, name).map(SyncStatus::spec));
      if (job.isPresent()) {
        previewJob(console, job.get(), version, pipeline);
      } else {
        print(
            console,
            warehouse,
            TableArgument.find(warehouse, name.replaceFirst("^table/", "")).name());
      }
    }
  }

  private void previewJob(
      Console console, SyncSpec spec, WarehouseVersion real, Pipeline pipeline) {
    try (TemporaryFolder folder =
            new TemporaryFolder(WarehouseOption.scratch(), "freshet-preview");
        Warehouse scratch = Warehouse.openOrCreate(folder.path(), WarehouseOption.scratch())) {
      Preview.write(
          spec,
          real,
          scratch,
          mounts.areGiven() ? mounts.environment(real) : pipeline.environmentOfJobs(real),
          limit);
      List<TableName> tables = new ArrayList<>(spec.targetNames());
      spec.deadLetterTable()
          .filter(rejects -> scratch.latest().table(rejects).orElseThrow().rowCount() > 0)
          .ifPresent(tables::add);
      for (TableName table : tables) {
        if (scratch.latest().table(table).isEmpty()) {
          console.remark(table + ": the source has no records yet");
          continue;
        }
        if (tables.size() > 1) {
          console.flush();
          console.remark(table + ":");
        }
        print(console, scratch, table);
      }
    }
  }

  private void print(Console console, Warehouse warehouse, TableName table) {
    output.printQuery(
        console,
        warehouse,
        String.format(
            "SELECT * FROM %s.%s LIMIT %d", quoted(table.schema()), quoted(table.name()), limit));
  }

  private static String quoted(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
