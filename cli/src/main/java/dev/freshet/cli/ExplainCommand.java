package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.engine.Engine;
import dev.freshet.refresh.Explanation;
import dev.freshet.storage.Warehouse;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Show how a dynamic table is refreshed.")
final class ExplainCommand extends Subcommand {
  @Mixin private WarehouseOption location;
  @Mixin private OutputOption output;

  @Parameters(paramLabel = "NAME", description = "A dynamic table.")
  private String name;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      output.printLines(
          console,
          Explanation.of(
              warehouse,
              new Engine(WarehouseOption.scratch()),
              TableArgument.resolve(warehouse, name)));
    }
  }
}
