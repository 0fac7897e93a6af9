package dev.freshet.storage.rocks;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A private folder in scratch space. Its owner holds a file lock in it, by which later processes
 * tell it from what a killed process left behind, and remove that.
 */
final class ScratchFolder {
  private static final String PREFIX = "freshet-state-";
  private static final String LOCK_FILE = "lock";

  /** Never probed: closing any descriptor of a file drops all of this process's locks on it. */
  private static final Set<Path> NAMES_IN_USE = new HashSet<>();

  private final Path path;
  private final FileChannel lock;
  private final AtomicLong folders = new AtomicLong();

  private ScratchFolder(Path path) throws IOException {
    this.path = path;
    // Locked under another name first, so that it is never seen unlocked.
    Path unlocked = path.resolve(LOCK_FILE + ".new");
    lock = FileChannel.open(unlocked, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    lock.lock();
    Files.move(unlocked, path.resolve(LOCK_FILE));
  }

  static ScratchFolder create(Path scratch) throws IOException {
    Files.createDirectories(scratch);
    synchronized (NAMES_IN_USE) {
      ScratchFolder created = new ScratchFolder(Files.createTempDirectory(scratch, PREFIX));
      NAMES_IN_USE.add(created.path.getFileName());
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(scratch)) {
        for (Path entry : entries) {
          if (entry.getFileName().toString().startsWith(PREFIX)
              && !NAMES_IN_USE.contains(entry.getFileName())
              && created.hasAbandonedSibling(entry)) {
            delete(entry);
          }
        }
      }
      return created;
    }
  }

  private boolean hasAbandonedSibling(Path sibling) {
    try (FileChannel probe =
        FileChannel.open(sibling.resolve(LOCK_FILE), StandardOpenOption.WRITE)) {
      return Files.getOwner(sibling, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(path))
          && probe.tryLock() != null;
    } catch (IOException notOursOrNotReady) {
      return false;
    }
  }

  Path path() {
    return path;
  }

  Path newFolder() throws IOException {
    return Files.createDirectory(path.resolve(Long.toString(folders.incrementAndGet())));
  }

  void close() {
    delete(path);
    synchronized (NAMES_IN_USE) {
      NAMES_IN_USE.remove(path.getFileName());
    }
    try {
      lock.close();
    } catch (IOException e) {
      throw Failures.of(path, e);
    }
  }

  /** Removes what it can of a tree, following no link. Leftovers cost only scratch space. */
  static void delete(Path tree) {
    String[] children =
        Files.isDirectory(tree, LinkOption.NOFOLLOW_LINKS) ? tree.toFile().list() : null;
    for (int i = 0; children != null && i < children.length; i++) {
      delete(tree.resolve(children[i]));
    }
    tree.toFile().delete();
  }
}
