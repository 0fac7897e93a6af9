package dev.freshet.storage.rocks;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.BytesVector;
import java.util.Arrays;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Status;

/**
 * Visits the entries under ascending prefixes with one iterator, seeking only when it is behind.
 *
 * <p>Looking for the next live entry can lead through any number of tombstones that belong to no
 * prefix. So the shared iterator gives up after a few, and that one prefix is finished by an
 * iterator that is bounded to it.
 */
final class PrefixScan {
  private static final int MAX_SKIPPED_TOMBSTONES = 64;

  private final RocksDB rocks;
  private final RocksIterator shared;
  private final StateStore.Visitor visitor;
  /** The shared iterator's key, or null if it has to seek. */
  private byte[] key;

  private boolean exhausted;

  private PrefixScan(RocksDB rocks, RocksIterator shared, StateStore.Visitor visitor) {
    this.rocks = rocks;
    this.shared = shared;
    this.visitor = visitor;
  }

  static void run(RocksDB rocks, BytesVector prefixes, StateStore.Visitor visitor)
      throws RocksDBException {
    try (ReadOptions options = new ReadOptions();
        RocksIterator shared =
            rocks.newIterator(options.setMaxSkippableInternalKeys(MAX_SKIPPED_TOMBSTONES))) {
      PrefixScan scan = new PrefixScan(rocks, shared, visitor);
      for (int index = 0; index < prefixes.size() && !scan.exhausted; index++) {
        scan.visit(index, prefixes.bytes(index));
      }
    }
  }

  private void visit(int index, byte[] prefix) throws RocksDBException {
    if (key == null || Arrays.compareUnsigned(key, prefix) < 0) {
      shared.seek(prefix);
      readKey();
    }
    byte[] visited = null;
    while (key != null && startsWith(key, prefix)) {
      if (!visitor.visit(index, key, shared.value())) {
        return;
      }
      visited = key;
      shared.next();
      readKey();
    }
    if (key == null && !exhausted) {
      visitRest(
          index, prefix, visited == null ? prefix : Arrays.copyOf(visited, visited.length + 1));
    }
  }

  private void readKey() throws RocksDBException {
    key = shared.isValid() ? shared.key() : null;
    if (key == null) {
      try {
        shared.status();
        exhausted = true;
      } catch (RocksDBException e) {
        if (!Failures.hasCode(e, Status.Code.Incomplete)) {
          throw e;
        }
      }
    }
  }

  private void visitRest(int index, byte[] prefix, byte[] firstKey) throws RocksDBException {
    RangeScan.run(
        rocks,
        KeyRange.under(prefix).from(firstKey),
        StateStore.Direction.FORWARD,
        (ignored, key, value) -> visitor.visit(index, key, value));
  }

  private static boolean startsWith(byte[] key, byte[] prefix) {
    return key.length >= prefix.length
        && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
  }
}
