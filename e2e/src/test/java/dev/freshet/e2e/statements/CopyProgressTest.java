package dev.freshet.e2e.statements;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyProgressTest {
  @TempDir Path folder;

  @Test
  void isShownOnATerminalAndNowhereElse() throws IOException, InterruptedException {
    Files.writeString(folder.resolve("rows"), "1234567\n".repeat(1 << 17));
    Files.writeString(
        folder.resolve("load.sql"), "CREATE TABLE IF NOT EXISTS t (n int); COPY t FROM 'rows'");
    String load = "\"$FRESHET\" sql -f load.sql";

    assertThat(outputOf("sh", "-c", load)).isEqualTo("CREATE TABLE\nCOPY 131072\n");
    assertThat(outputOf("script", "-qec", load, "/dev/null"))
        .contains("\rCOPY t: 25% (0.3 of 1.0 MiB)")
        .endsWith("\r\033[KCOPY 131072\r\n");
  }

  private String outputOf(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(Map.of("FRESHET", Commands.freshet().get(0), "SHELL", "/bin/sh"));
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    return Commands.outputOf(builder.start());
  }
}
