package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.sql.result.Errors;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;

/** Finds the subcommand, runs it, and turns its outcome into an exit code. */
@Command(
    name = "freshet",
    description = "Keeps SQL tables fresh, incrementally.",
    synopsisSubcommandLabel = "COMMAND",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class)
public final class Main {
  private static final List<String> COMMANDS =
      List.of(
          "up",
          "sql",
          "refresh",
          "backfill",
          "status",
          "graph",
          "history",
          "explain",
          "preview",
          "resnapshot",
          "serve",
          "sync",
          "operator",
          "validate",
          "completion");

  private Main() {}

  public static void main(String[] arguments) {
    Termination.exitAfter(termination -> run(Console.ofProcess(), termination, arguments));
  }

  static int run(Console console, Termination termination, String... arguments) {
    CommandLine root = new CommandLine(new Main());
    // Picocli reflects over each command that it is given, which loads what that command uses.
    boolean isNamed =
        arguments.length > 0
            && COMMANDS.contains(arguments[0])
            && !arguments[0].equals("completion");
    for (String name : isNamed ? List.of(arguments[0]) : COMMANDS) {
      root.addSubcommand(name, command(name));
    }
    return run(root, console, termination, arguments);
  }

  /** Runs another program, whose commands a signal simply ends. Returns the exit code. */
  public static int run(CommandLine root, Console console, String... arguments) {
    return run(root, console, new Termination(), arguments);
  }

  private static int run(
      CommandLine root, Console console, Termination termination, String[] arguments) {
    root.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setOut(console.outWriter())
        .setErr(console.errorWriter());
    try {
      CommandLine.ParseResult parsed = root.parseArgs(arguments);
      if (!CommandLine.printHelpIfRequested(parsed)) {
        if (!parsed.hasSubcommand()) {
          throw new ParameterException(
              root, "Name a command: " + String.join(", ", root.getSubcommands().keySet()));
        }
        ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(console, termination);
      }
      console.flush();
      return CommandLine.ExitCode.OK;
    } catch (ParameterException e) {
      console.error(e.getMessage().replaceFirst("^Error: ", ""));
      CommandLine.UnmatchedArgumentException.printSuggestions(e, console.errorWriter());
      console.remark("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return CommandLine.ExitCode.USAGE;
    } catch (RuntimeException | Error e) {
      console.error(Errors.explain(e).getMessage());
      return CommandLine.ExitCode.SOFTWARE;
    }
  }

  private static Object command(String name) {
    switch (name) {
      case "up":
        return new UpCommand();
      case "sql":
        return new SqlCommand();
      case "refresh":
        return new RefreshCommand();
      case "backfill":
        return new BackfillCommand();
      case "status":
        return new StatusCommand();
      case "graph":
        return new GraphCommand();
      case "validate":
        return new ValidateCommand();
      case "completion":
        return new CompletionCommand();
      case "history":
        return new HistoryCommand();
      case "explain":
        return new ExplainCommand();
      case "preview":
        return new PreviewCommand();
      case "resnapshot":
        return new ResnapshotCommand();
      case "serve":
        return new ServeCommand();
      case "sync":
        return new SyncCommand();
      case "operator":
        return new OperatorCommand();
      default:
        throw new IllegalArgumentException(name);
    }
  }

  /** What {@code --version} prints. */
  public static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"freshet " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
