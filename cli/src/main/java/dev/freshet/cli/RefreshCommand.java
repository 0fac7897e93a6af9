package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.error.FreshetException;
import dev.freshet.engine.Engine;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.Refresher;
import dev.freshet.server.compute.LingeringRefresh;
import dev.freshet.server.compute.RefreshText;
import dev.freshet.storage.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** This is what a refresh pod runs, so its start-up counts: it must never touch the planner. */
@Command(
    description = "Refresh dynamic tables, upstream first, and return when that has committed.")
final class RefreshCommand extends Subcommand {
  @Mixin private WarehouseOption location;

  @Option(
      names = "--linger",
      description =
          "Then keep the tables with a short freshness fresh, until they are idle. For a refresh pod.")
  private boolean linger;

  @Parameters(paramLabel = "NAME", arity = "1..*", description = "Dynamic tables.")
  private List<String> names;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      warehouse.prepareForWrites();
      List<Long> tableIds = new ArrayList<>();
      List<FreshetException> unknown = new ArrayList<>();
      for (String name : names) {
        try {
          tableIds.add(TableArgument.resolve(warehouse, name).id());
        } catch (FreshetException e) {
          // A table that was dropped after its pod was planned must not hold up the others.
          unknown.add(e);
        }
      }
      Refresher refresher = new Refresher(warehouse, new Engine(WarehouseOption.scratch()));
      Consumer<RefreshRecord> log =
          refresh -> {
            console.println(RefreshText.describe(refresh));
            console.flush();
          };
      refresher.refresh(tableIds, termination.cancellation()).forEach(log);
      if (!unknown.isEmpty()) {
        throw unknown.get(0);
      }
      if (linger) {
        new LingeringRefresh(warehouse, refresher, tableIds).run(termination.cancellation(), log);
      }
    }
  }
}
