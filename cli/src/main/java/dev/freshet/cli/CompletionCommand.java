package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** For whichever program it is a command of. */
@Command(
    name = "completion",
    description = "Print the script that completes this program's arguments in Bash and Zsh.")
public final class CompletionCommand extends PlainCommand {
  @Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "SHELL",
      description = "bash or zsh, which share one script.")
  private Shell shell;

  private enum Shell {
    BASH,
    ZSH
  }

  @Override
  protected void run(Console console) {
    console.println(AutoComplete.bash(spec.root().name(), spec.root().commandLine()));
  }
}
