package dev.freshet.storage.folder;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** File operations whose results every member of the folder's group can change in turn. */
public final class SharedFiles {
  private static final String MODE = "unix:mode";
  private static final int PERMISSION_BITS = 07777;
  private static final int GROUP_READ_WRITE = 0060;
  private static final int GROUP_ALL = 0070;

  private SharedFiles() {}

  /** Writes a file that must not exist yet. It is not durable until {@link #sync}. */
  public static void write(Path file, byte[] content) throws IOException {
    Files.write(file, content, StandardOpenOption.CREATE_NEW);
    shareFile(file);
  }

  public static void shareFile(Path file) throws IOException {
    grant(file, GROUP_READ_WRITE);
  }

  /** Returns false if the name is taken. Of all who try at once, exactly one gets true. */
  static boolean createFolder(Path folder) throws IOException {
    try {
      Files.createDirectory(folder);
    } catch (FileAlreadyExistsException e) {
      return false;
    }
    grant(folder, GROUP_ALL);
    return true;
  }

  /** Uses the numeric mode: setting POSIX permissions would clear a folder's set-group-id bit. */
  private static void grant(Path path, int bits) throws IOException {
    int mode = (Integer) Files.getAttribute(path, MODE) & PERMISSION_BITS;
    if ((mode & bits) != bits) {
      Files.setAttribute(path, MODE, mode | bits);
    }
  }

  /** Makes a file's content, or a folder's list of names, survive a power cut. */
  public static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  /**
   * Removes a file or an empty folder that nothing refers to; failing to do so only wastes space.
   */
  public static void discard(Path path) {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      System.getLogger(SharedFiles.class.getName())
          .log(System.Logger.Level.WARNING, "could not remove " + path + ": " + e);
    }
  }

  /** What a folder holds; nothing if it is missing. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.collect(Collectors.toList());
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  public static FreshetException failure(String action, Path path, IOException cause) {
    return new FreshetException(
        SqlState.IO_ERROR, "could not " + action + " " + path + ": " + cause, cause);
  }
}
