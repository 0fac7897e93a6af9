package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.error.FreshetException;
import dev.freshet.engine.Engine;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.Refresher;
import dev.freshet.server.compute.LingeringRefresh;
import dev.freshet.server.compute.RefreshText;
import dev.freshet.sql.logical.LogicalRunner;
import dev.freshet.sql.logical.LogicalStatus;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.ImportFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * This is what a refresh pod runs, so its start-up counts: only logical tables may touch the
 * planner.
 */
@Command(
    description =
        "Refresh dynamic tables, or rerun the latest date of logical ones, and return when that has committed.")
final class RefreshCommand extends Subcommand {
  @Mixin private WarehouseOption location;

  @Option(
      names = "--linger",
      description =
          "Then keep the tables with a short freshness fresh, until they are idle. For a refresh pod.")
  private boolean linger;

  @Option(
      names = "--downstream",
      description = "Then rerun the stale dates of the logical tables that read these.")
  private boolean downstream;

  @Option(
      names = "--due",
      description = "Of logical tables, run only what their schedule has due. For a refresh pod.")
  private boolean onlyDue;

  @Option(
      names = "--import",
      paramLabel = "DIR",
      description = "The only folder that foreign tables may read. For a refresh pod.")
  private Path importFolder;

  @Parameters(paramLabel = "NAME", arity = "1..*", description = "Dynamic or logical tables.")
  private List<String> names;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      warehouse.prepareForWrites();
      List<Long> tableIds = new ArrayList<>();
      Set<Long> logicalIds = new HashSet<>();
      List<FreshetException> errors = new ArrayList<>();
      for (String name : names) {
        try {
          Table table = TableArgument.resolve(warehouse, name);
          (Definition.isDynamic(table) ? tableIds : logicalIds).add(table.id());
        } catch (FreshetException e) {
          // A table that was dropped after its pod was planned must not hold up the others.
          errors.add(e);
        }
      }
      Refresher refresher = new Refresher(warehouse, new Engine(WarehouseOption.scratch()));
      ImportFolder imports =
          importFolder == null ? ImportFolder.unconfined() : ImportFolder.confinedTo(importFolder);
      refresher.foreignAccess().usePaths(imports::resolve);
      Consumer<RefreshRecord> log =
          refresh -> {
            console.println(RefreshText.describe(refresh));
            console.flush();
          };
      if (!logicalIds.isEmpty()) {
        errors.addAll(new LogicalRuns().run(warehouse, refresher, logicalIds, termination, log));
      }
      refresher.refresh(tableIds, termination.cancellation()).forEach(log);
      if (!errors.isEmpty()) {
        throw errors.get(0);
      }
      if (linger) {
        new LingeringRefresh(warehouse, refresher, tableIds).run(termination.cancellation(), log);
      }
    }
  }

  /** A class of its own, because picocli loads every type that a command's methods name. */
  private final class LogicalRuns {
    List<FreshetException> run(
        Warehouse warehouse,
        Refresher refresher,
        Set<Long> ids,
        Termination termination,
        Consumer<RefreshRecord> log) {
      LogicalRunner runner =
          new LogicalRunner(
              warehouse, refresher, Clock.systemUTC(), termination.cancellation(), log);
      List<FreshetException> errors = new ArrayList<>();
      LogicalStatus.allOf(warehouse.latest()).stream()
          .map(status -> status.head().id())
          .filter(ids::contains)
          .forEach(id -> run(runner, id, errors));
      return errors;
    }

    private void run(LogicalRunner runner, long id, List<FreshetException> errors) {
      try {
        if (onlyDue) {
          runner.runDue(id);
        } else {
          runner.rerun(id);
        }
        if (downstream) {
          runner.rerunStaleDependants(id);
        }
      } catch (FreshetException e) {
        errors.add(e);
      }
    }
  }
}
