package dev.freshet.cli;

import dev.freshet.cli.console.Console;
import dev.freshet.cli.pipeline.Script;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** The statements that a command is given. */
public final class ScriptOptions {
  @Option(
      names = {"-c", "--command"},
      paramLabel = "SQL",
      description = "Statements; may be repeated.")
  private List<String> commands;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "A file of statements, or - for standard input.")
  private String file;

  public List<Script> read(Console console) {
    if (file == null) {
      return commands.stream().map(Script::ofText).collect(Collectors.toList());
    }
    return List.of(
        file.equals("-")
            ? Script.ofStream("stdin", console.input())
            : Script.ofFile(Path.of(file)));
  }
}
