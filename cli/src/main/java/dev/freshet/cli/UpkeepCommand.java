package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.server.upkeep.UpkeepRounds;
import dev.freshet.storage.Warehouse;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Compact tables and remove expired files, as 'up' and 'serve' do by themselves.")
final class UpkeepCommand extends Subcommand {
  @Mixin private WarehouseOption location;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      if (!new UpkeepRounds(warehouse, Clock.systemUTC(), console::remark)
          .runOne(termination.cancellation())) {
        throw new FreshetException(
            SqlState.NOT_IN_PREREQUISITE_STATE, "upkeep is incomplete because of the errors above");
      }
    }
  }
}
