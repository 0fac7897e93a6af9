package dev.freshet.storage.rocks;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.rocksdb.RocksDBException;

/**
 * Opens stores, and keeps the last used ones warm. It is thread-safe, and touches neither the disk
 * nor the native library before the first {@link #open}.
 */
public final class RocksStores implements AutoCloseable {
  static final int MAX_WARM_STORES = 24;

  private final Path scratch;
  private final Deque<Database> warmNewestFirst = new ArrayDeque<>();
  private ScratchFolder workspace;
  private int storesInUse;
  private boolean closed;

  /** The scratch folder is created if missing. Processes may share it. */
  public RocksStores(Path scratch) {
    this.scratch = scratch;
  }

  /**
   * Opens a store that is the caller's alone until it is closed.
   *
   * @param files a list that {@link RocksStore#publish} gave for this folder, or none for a new
   *     store. They must stay in place while the store is in use.
   */
  public RocksStore open(Path folder, List<String> files) {
    PublishedFiles wanted = new PublishedFiles(folder, files);
    try {
      Database database = checkOut(wanted);
      return new RocksStore(database == null ? openCold(wanted) : database, this);
    } catch (IOException | RocksDBException e) {
      release(null);
      throw Failures.of(folder, e);
    }
  }

  /** Closes the warm stores now, and those in use as they are closed. */
  @Override
  public synchronized void close() {
    closed = true;
    trim();
  }

  private synchronized Database checkOut(PublishedFiles wanted) {
    if (closed) {
      throw new FreshetException(SqlState.SHUTTING_DOWN, "the warehouse is closed");
    }
    storesInUse++;
    for (Database database : warmNewestFirst) {
      if (database.published().equals(wanted)) {
        warmNewestFirst.remove(database);
        return database;
      }
    }
    return null;
  }

  private Database openCold(PublishedFiles files) throws IOException, RocksDBException {
    return new Database(workspace().newFolder(), files);
  }

  private synchronized ScratchFolder workspace() throws IOException {
    if (workspace == null) {
      workspace = ScratchFolder.create(scratch);
    }
    NativeLibrary.load(scratch, workspace.path());
    return workspace;
  }

  /** Ends one use, whose database is null if it never opened. */
  synchronized void release(Database database) {
    storesInUse--;
    if (database != null && database.isReusable()) {
      warmNewestFirst.addFirst(database);
    } else if (database != null) {
      database.close();
    }
    trim();
  }

  private void trim() {
    while (warmNewestFirst.size() > (closed ? 0 : MAX_WARM_STORES)) {
      warmNewestFirst.removeLast().close();
    }
    if (closed && storesInUse == 0 && workspace != null) {
      workspace.close();
      workspace = null;
    }
  }
}
