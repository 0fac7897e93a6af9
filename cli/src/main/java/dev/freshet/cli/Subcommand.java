package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** A subcommand whose options picocli has filled in. It fails by throwing. */
@Command(showDefaultValues = true)
abstract class Subcommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean helpRequested;

  abstract void run(Console console, Termination termination);
}
