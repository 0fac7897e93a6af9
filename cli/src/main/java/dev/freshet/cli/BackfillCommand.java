package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.server.compute.RefreshText;
import dev.freshet.sql.logical.LogicalRunner;
import dev.freshet.sql.logical.LogicalTables;
import dev.freshet.sql.logical.PhysicalTables;
import dev.freshet.sql.session.Database;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.Consumer;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Compute a range of a logical table's dates again, newest first.")
final class BackfillCommand extends Subcommand {
  @Mixin private WarehouseOption location;

  @Parameters(paramLabel = "NAME", description = "A logical table.")
  private String name;

  @ArgGroup(multiplicity = "1")
  private Action action;

  private static final class Action {
    @ArgGroup(exclusive = false)
    private Range range;

    @Option(names = "--cancel", description = "Stop the backfill that is under way.")
    private boolean cancel;
  }

  private static final class Range {
    @Option(names = "--from", paramLabel = "DATE", required = true, description = "The first date.")
    private LocalDate first;

    @Option(names = "--to", paramLabel = "DATE", required = true, description = "The last date.")
    private LocalDate last;
  }

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      Table head =
          PhysicalTables.headOf(warehouse.latest(), TableArgument.find(warehouse, name))
              .orElseThrow(
                  () ->
                      new FreshetException(
                          SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a logical table"));
      Database database = new Database(warehouse, WarehouseOption.scratch());
      database.commit(
          transaction -> {
            Table current = transaction.current().table(head.id()).orElseThrow();
            if (action.cancel) {
              LogicalTables.cancelBackfill(transaction, current);
            } else {
              LogicalTables.backfill(
                  transaction, current, action.range.first, action.range.last, Instant.now());
            }
          });
      if (!action.cancel) {
        Consumer<RefreshRecord> progress =
            run -> {
              console.println(RefreshText.describe(run));
              console.flush();
            };
        new LogicalRunner(
                warehouse,
                database.refresher(),
                Clock.systemUTC(),
                termination.cancellation(),
                progress)
            .backfill(head.id());
      }
    }
  }
}
