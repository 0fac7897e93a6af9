package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.pipeline.Validation;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Check .yaml and .sql files without changing anything.")
final class ValidateCommand extends Subcommand {
  @Option(
      names = "--against",
      paramLabel = "DIR",
      description = "A warehouse to check the whole set against. It lists what would be rebuilt.")
  private Path against;

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Files, or folders to search for them.")
  private List<Path> paths;

  @Override
  void run(Console console, Termination termination) {
    try (TemporaryFolder scratch =
        new TemporaryFolder(WarehouseOption.scratch(), "freshet-validate")) {
      new Validation(console, scratch.path(), Optional.ofNullable(against)).check(paths);
    }
  }
}
