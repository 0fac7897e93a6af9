package dev.freshet.crds;

import java.util.Arrays;
import java.util.Optional;

/** The rule that keeps a resource from reading outside the import volume. */
public final class VolumePaths {
  private VolumePaths() {}

  /** The problem with the path in the named field, unless it stays inside its volume. */
  public static Optional<String> problem(String field, String path) {
    boolean escapes = path.startsWith("/") || Arrays.asList(path.split("/")).contains("..");
    return escapes
        ? Optional.of(field + ": \"" + path + "\" must be relative, and must not contain \"..\"")
        : Optional.empty();
  }
}
