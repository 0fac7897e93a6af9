package dev.freshet.sql.lookup;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.storage.TableReader;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** One table's index by some columns, or the demand for one. Threads may share it. */
final class FollowingIndex {
  private static final int LEAST_MISSES = 20;

  /** A lookup without the index takes about as long as indexing this many rows. */
  private static final int ROWS_PER_MISS = 5000;

  private static final long MAX_ROWS_TO_FOLLOW = 200_000;

  final TableSchema schema;
  private final int[] keyColumns;
  private final long maxBytes;

  /** Held for microseconds, or while a small change is applied; never during a whole build. */
  private final Lock lock = new ReentrantLock();

  private RowIndex rows;
  private long rowsVersion;
  private long misses;
  private boolean isBuilding;

  /** Grows with each build that was in vain, so that a table which does not fit is soon left be. */
  private long patience = 1;

  private volatile long bytes;
  private volatile long lastUseNanos = System.nanoTime();

  FollowingIndex(TableSchema schema, int[] keyColumns, long maxBytes) {
    this.schema = schema;
    this.keyColumns = keyColumns;
    this.maxBytes = maxBytes;
  }

  long bytes() {
    return bytes;
  }

  long lastUseNanos() {
    return lastUseNanos;
  }

  /** The rows of these keys, if the index has just the table's rows. It reads no file. */
  Optional<Batch> find(Table table, Batch keys) {
    lastUseNanos = System.nanoTime();
    lock.lock();
    try {
      return rows != null && rowsVersion == table.rowsVersion()
          ? Optional.of(rows.find(keys))
          : Optional.empty();
    } finally {
      lock.unlock();
    }
  }

  /** Brings the index up to a committed table, or builds it once enough lookups have missed it. */
  void advanceTo(Table table, TableReader reader, Cancellation cancellation) {
    lock.lock();
    try {
      if (rows != null) {
        follow(table, reader);
        return;
      }
      long needed = patience * Math.max(LEAST_MISSES, table.rowCount() / ROWS_PER_MISS);
      if (isBuilding
          || ++misses < needed
          || table.rowCount() > maxBytes / RowIndex.LEAST_BYTES_PER_ROW) {
        return;
      }
      isBuilding = true;
    } finally {
      lock.unlock();
    }
    build(table, reader, cancellation);
  }

  private void follow(Table table, TableReader reader) {
    if (table.rowsVersion() <= rowsVersion) {
      return;
    }
    RowIndex changing = rows;
    adopt(null, table);
    if (table.rows().reaches(rowsVersion)) {
      List<Split> changes = reader.changes(rowsVersion, table, schema.fieldIds());
      // Lookups wait for this, so a large change is left to a build, for which they do not.
      if (changes.stream().mapToLong(Split::estimatedRows).sum() <= MAX_ROWS_TO_FOLLOW
          && apply(changes, changing, new Cancellation())) {
        adopt(changing, table);
      }
    }
  }

  private void build(Table table, TableReader reader, Cancellation cancellation) {
    RowIndex built = new RowIndex(schema.types(), keyColumns);
    boolean isWhole = false;
    try {
      isWhole = apply(reader.scan(table, schema.fieldIds()), built, cancellation);
    } finally {
      lock.lock();
      isBuilding = false;
      patience *= isWhole ? 1 : 100;
      adopt(isWhole ? built : null, table);
      lock.unlock();
    }
  }

  private void adopt(RowIndex index, Table table) {
    rows = index;
    misses = 0;
    bytes = index == null ? 0 : index.bytes();
    rowsVersion = index == null ? rowsVersion : table.rowsVersion();
  }

  private boolean apply(List<Split> splits, RowIndex index, Cancellation cancellation) {
    AtomicBoolean isUsable = new AtomicBoolean(true);
    for (Iterator<Split> unread = splits.iterator(); unread.hasNext() && isUsable.get(); ) {
      unread
          .next()
          .read(
              batch -> {
                cancellation.check();
                isUsable.set(isUsable.get() && index.apply(batch) && index.bytes() <= maxBytes);
              });
    }
    return isUsable.get();
  }
}
