package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.operator.OperatorMain;
import picocli.CommandLine.Command;

@Command(description = "Run the Kubernetes operator. For its pod.")
final class OperatorCommand extends Subcommand {
  @Override
  void run(Console console, Termination termination) {
    termination.onRequest(Thread.currentThread()::interrupt);
    try {
      OperatorMain.run();
    } catch (RuntimeException e) {
      // The operator cannot depend on our errors; its own and its client's are written for people.
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE, "the operator stopped: " + e.getMessage(), e);
    }
  }
}
