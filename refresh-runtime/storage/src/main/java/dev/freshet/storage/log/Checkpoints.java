package dev.freshet.storage.log;

import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.SharedFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.TreeSet;

/** Whole versions, stored now and then, so that a new process replays only a few deltas. */
final class Checkpoints {
  /** These stay until the floor passes them, so that an old version is quick to read too. */
  static final int KEPT_INTERVAL_VERSIONS = 1024;

  private static final int INTERVAL_VERSIONS = 32;
  private static final String SUFFIX = ".json";

  private final Layout layout;

  Checkpoints(Layout layout) {
    this.layout = layout;
  }

  /** The newest checkpoint, or the empty version if there is none. */
  WarehouseVersion readNewest() throws IOException {
    long missing = 0;
    while (true) {
      TreeSet<Long> numbers = numbers();
      if (numbers.isEmpty()) {
        return WarehouseVersion.EMPTY;
      }
      long number = numbers.last();
      Path file = layout.checkpoint(number);
      try {
        return DeltaReader.apply(WarehouseVersion.EMPTY, number, file, Files.readAllBytes(file));
      } catch (NoSuchFileException replacedByNewer) {
        if (missing == number) {
          throw replacedByNewer;
        }
        missing = number;
      }
    }
  }

  long newestNumber() throws IOException {
    TreeSet<Long> numbers = numbers();
    return numbers.isEmpty() ? 0 : numbers.last();
  }

  /** Removes those before a version, except for the newest two. */
  void removeBefore(long version) throws IOException {
    for (long old : numbers().headSet(Math.min(version, newestNumber() - INTERVAL_VERSIONS))) {
      SharedFiles.discard(layout.checkpoint(old));
    }
  }

  /** Never throws for I/O: the version is committed, and a later checkpoint will cover it. */
  void writeIfDue(WarehouseVersion version, String commitId) {
    if (version.number() % INTERVAL_VERSIONS != 0) {
      return;
    }
    Path draft = layout.checkpoints().resolve(commitId + ".tmp");
    try {
      SharedFiles.write(draft, DeltaWriter.write(WarehouseVersion.EMPTY, version, commitId));
      SharedFiles.sync(draft);
      Files.move(draft, layout.checkpoint(version.number()), StandardCopyOption.ATOMIC_MOVE);
      SharedFiles.sync(layout.checkpoints());
      // The previous one stays: a listing that races with this method must still find one.
      for (long old : numbers().headSet(version.number() - INTERVAL_VERSIONS)) {
        if (old % KEPT_INTERVAL_VERSIONS != 0) {
          SharedFiles.discard(layout.checkpoint(old));
        }
      }
    } catch (IOException e) {
      SharedFiles.discard(draft);
      System.getLogger(Checkpoints.class.getName())
          .log(System.Logger.Level.WARNING, "could not write a checkpoint: " + e);
    }
  }

  private TreeSet<Long> numbers() throws IOException {
    TreeSet<Long> numbers = new TreeSet<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(layout.checkpoints())) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        if (name.matches("\\d{1,18}\\.json")) {
          numbers.add(Long.parseLong(name.substring(0, name.length() - SUFFIX.length())));
        }
      }
    }
    return numbers;
  }
}
