package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.report.GraphOptions;
import dev.freshet.cli.report.PipelineGraph;
import dev.freshet.storage.Warehouse;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Draw the pipeline, with each table's lag.")
final class GraphCommand extends Subcommand {
  @Mixin private WarehouseOption location;
  @Mixin private GraphOptions output;

  @Override
  void run(Console console, Termination termination) {
    try (Warehouse warehouse = location.open()) {
      output.print(PipelineGraph.read(OutputOption.queries(console, warehouse), Map.of()), console);
    }
  }
}
