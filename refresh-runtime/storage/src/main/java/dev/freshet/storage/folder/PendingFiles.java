package dev.freshet.storage.folder;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The files of one transaction. No version names them yet, so they are removed unless the commit
 * may have happened. Threads may call at once.
 */
public final class PendingFiles {
  private static final int MAX_SYNCS_AT_ONCE = 24;

  /** A load of many partitions keeps to five open files to the end. */
  private static final int LANES_OF_A_LOAD = 4;

  private final Layout layout;
  private final Set<Path> files = new HashSet<>();
  private final Set<Path> unsyncedFiles = new HashSet<>();
  private final Set<Path> unsyncedFolders = new HashSet<>();
  private final Deque<Path> createdFolders = new ArrayDeque<>();

  public PendingFiles(Layout layout) {
    this.layout = layout;
  }

  /**
   * Takes the first free table id after {@code lastId} by creating its folder, so that transactions
   * which create tables at once get different ids.
   */
  public synchronized long reserveTable(long lastId) {
    long id = lastId + 1;
    try {
      while (!SharedFiles.createFolder(layout.table(id))) {
        id++;
      }
      createdFolders.push(layout.table(id));
      unsyncedFolders.add(layout.tables());
      unsyncedFolders.add(layout.table(id));
      for (Path folder : layout.tableFolders(id)) {
        SharedFiles.createFolder(folder);
        createdFolders.push(folder);
      }
    } catch (IOException e) {
      throw SharedFiles.failure("create", layout.table(id), e);
    }
    return id;
  }

  /** Takes charge of a file, which must be complete by the next {@link #sync}. */
  public synchronized Path add(Path file) {
    files.add(file);
    unsyncedFiles.add(file);
    unsyncedFolders.add(file.getParent());
    return file;
  }

  public void write(Path file, byte[] content) {
    try {
      Files.write(add(file), content, StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw SharedFiles.failure("write", file, e);
    }
  }

  /** Removes a file that the commit turns out not to need. Any other file is left alone. */
  public synchronized void discard(Path file) {
    if (files.remove(file)) {
      unsyncedFiles.remove(file);
      SharedFiles.discard(file);
    }
  }

  public synchronized Set<Path> paths() {
    return Set.copyOf(files);
  }

  public synchronized void discardAllBut(Set<Path> needed) {
    for (Path file : List.copyOf(files)) {
      if (!needed.contains(file)) {
        discard(file);
      }
    }
  }

  /** Makes everything added so far group-writable and durable. */
  public synchronized void sync() {
    for (Path file : unsyncedFiles) {
      try {
        SharedFiles.shareFile(file);
      } catch (IOException e) {
        throw SharedFiles.failure("set the permissions of", file, e);
      }
    }
    // All at once: the filesystem then serves many of them with one write of its journal.
    List<CompletableFuture<Void>> syncs = new ArrayList<>();
    Queue<Path> unsynced = new ConcurrentLinkedQueue<>(unsyncedFiles);
    unsynced.addAll(unsyncedFolders);
    int count = unsynced.size();
    for (int lanes = count > MAX_SYNCS_AT_ONCE ? LANES_OF_A_LOAD : count; lanes > 0; lanes--) {
      syncs.add(startSyncs(unsynced));
    }
    Background.await(syncs);
    unsyncedFiles.clear();
    unsyncedFolders.clear();
  }

  private static CompletableFuture<Void> startSyncs(Queue<Path> paths) {
    return Background.start(
        () -> {
          for (Path path = paths.poll(); path != null; path = paths.poll()) {
            try {
              SharedFiles.sync(path);
            } catch (IOException e) {
              throw SharedFiles.failure("flush", path, e);
            }
          }
        });
  }

  /** Gives up the files without removing them, because a version names them, or may. */
  public synchronized void keepAll() {
    files.clear();
    createdFolders.clear();
  }

  public synchronized void discardAll() {
    files.forEach(SharedFiles::discard);
    createdFolders.forEach(SharedFiles::discard);
    keepAll();
  }
}
