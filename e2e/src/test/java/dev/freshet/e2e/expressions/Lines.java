package dev.freshet.e2e.expressions;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;

/** Reads the files of cases that lie beside these tests. */
final class Lines {
  private Lines() {}

  /** The lines that are neither empty nor comments. */
  static List<String> of(String resource) throws IOException {
    try (InputStream file = Lines.class.getResourceAsStream(resource)) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("--"))
          .collect(Collectors.toList());
    }
  }
}
