package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.operator.OperatorMain;
import picocli.CommandLine.Command;

@Command(description = "Run the Kubernetes operator. For its pod.")
final class OperatorCommand extends Subcommand {
  @Override
  void run(Console console, Termination termination) {
    termination.onRequest(Thread.currentThread()::interrupt);
    OperatorMain.run();
  }
}
