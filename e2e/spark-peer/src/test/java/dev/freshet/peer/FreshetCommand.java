package dev.freshet.peer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Runs {@code freshet sql} in a folder, which also holds its warehouse and its Secrets. */
final class FreshetCommand {
  private final Path folder;

  FreshetCommand(Path folder) {
    this.folder = folder;
  }

  /** Returns the output of its queries. */
  String run(String script) throws IOException, InterruptedException {
    return run(script, 0);
  }

  String fail(String script) throws IOException, InterruptedException {
    run(script, 1);
    return Files.readString(folder.resolve("errors"));
  }

  List<String> sortedLines(String file) throws IOException {
    return Files.readAllLines(folder.resolve(file)).stream().sorted().collect(Collectors.toList());
  }

  private String run(String script, int exitCode) throws IOException, InterruptedException {
    String command = Path.of("../../bin/freshet").toAbsolutePath().toString();
    ProcessBuilder builder =
        new ProcessBuilder(command, "sql", "--warehouse=warehouse", "--csv", "--file=-")
            .directory(folder.toFile())
            .redirectError(folder.resolve("errors").toFile());
    builder.environment().put("FRESHET_SECRETS", "secrets");
    Process process = builder.start();
    try (OutputStream input = process.getOutputStream()) {
      input.write(script.getBytes(StandardCharsets.UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor())
        .as(Files.readString(folder.resolve("errors")))
        .isEqualTo(exitCode);
    return output;
  }
}
