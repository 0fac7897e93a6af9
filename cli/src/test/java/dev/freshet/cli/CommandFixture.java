package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.cli.console.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, on a warehouse of the test's own. */
abstract class CommandFixture {
  @TempDir Path folder;
  String input = "";
  String output;
  String errors;

  /** Returns the exit code, and keeps what the command printed. */
  int freshet(String command, String... arguments) {
    List<String> all =
        new ArrayList<>(List.of(command, "--warehouse", folder.resolve(".freshet").toString()));
    all.addAll(List.of(arguments));
    return capture(console -> Main.run(console, new Termination(), all.toArray(String[]::new)));
  }

  int capture(Function<Console, Integer> program) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    ByteArrayOutputStream complained = new ByteArrayOutputStream();
    int exitCode =
        program.apply(
            new Console(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                printed,
                complained));
    output = printed.toString(StandardCharsets.UTF_8);
    errors = complained.toString(StandardCharsets.UTF_8);
    assertThat(errors).doesNotContain("Exception", "\tat ");
    return exitCode;
  }

  String succeed(String command, String... arguments) {
    assertThat(freshet(command, arguments)).as("%s", errors).isZero();
    return output;
  }

  String csv(String sql) {
    return succeed("sql", "--csv", "-c", sql);
  }

  String write(String name, String... lines) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, List.of(lines)).toString();
  }
}
