package dev.freshet.storage.rocks;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;

/** Visits a range with an iterator bounded to it, which walks over no tombstones beyond it. */
final class RangeScan {
  private RangeScan() {}

  static void run(
      RocksDB rocks, KeyRange range, StateStore.Direction direction, StateStore.Visitor visitor)
      throws RocksDBException {
    try (Slice start = new Slice(range.start());
        Slice end = range.end() == null ? null : new Slice(range.end());
        ReadOptions options = new ReadOptions().setIterateLowerBound(start);
        RocksIterator entries =
            rocks.newIterator(end == null ? options : options.setIterateUpperBound(end))) {
      boolean forward = direction == StateStore.Direction.FORWARD;
      if (forward) {
        entries.seek(range.start());
      } else {
        entries.seekToLast();
      }
      while (entries.isValid() && visitor.visit(0, entries.key(), entries.value())) {
        if (forward) {
          entries.next();
        } else {
          entries.prev();
        }
      }
      entries.status();
    }
  }
}
