package dev.freshet.sync;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The part of the filesystem that users' paths may reach. */
public final class ImportFolder {
  /** Null if every path may be read. */
  private final Path root;

  private final boolean refusesAll;

  private ImportFolder(Path root, boolean refusesAll) {
    this.root = root;
    this.refusesAll = refusesAll;
  }

  public static ImportFolder none() {
    return new ImportFolder(null, true);
  }

  /** Paths are relative to this folder, and neither {@code ..} nor a link may lead out of it. */
  public static ImportFolder confinedTo(Path root) {
    return new ImportFolder(root.toAbsolutePath().normalize(), false);
  }

  /** For a user's own process: any path, relative to the working folder. */
  public static ImportFolder unconfined() {
    return new ImportFolder(null, false);
  }

  /** The real path of an existing file or folder. An error tells nothing of what lies outside. */
  public Path resolve(String path) {
    if (refusesAll) {
      throw new FreshetException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "there is no import folder to read \"" + path + "\" from");
    }
    try {
      if (root == null) {
        return Path.of(path).toRealPath();
      }
      Path realRoot = root.toRealPath();
      Path wanted = root.resolve(path).normalize();
      Path existing = wanted;
      while (!Files.exists(existing)) {
        existing = existing.getParent();
      }
      requireInside(realRoot, existing.toRealPath(), path);
      return requireInside(realRoot, wanted.toRealPath(), path);
    } catch (NoSuchFileException | InvalidPathException e) {
      throw new FreshetException(
          SqlState.UNDEFINED_FILE,
          "\"" + path + "\" does not exist" + (root == null ? "" : " in the import folder"),
          e);
    } catch (IOException e) {
      throw new FreshetException(SqlState.IO_ERROR, "cannot read \"" + path + "\": " + e, e);
    }
  }

  private static Path requireInside(Path realRoot, Path real, String path) {
    if (!real.startsWith(realRoot)) {
      throw new FreshetException(
          SqlState.INSUFFICIENT_PRIVILEGE, "\"" + path + "\" is outside the import folder");
    }
    return real;
  }
}
