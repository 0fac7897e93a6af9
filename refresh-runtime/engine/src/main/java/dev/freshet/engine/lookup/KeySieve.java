package dev.freshet.engine.lookup;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.hash.RowHash;

/**
 * Lets through the rows whose keys were added, and a few others: one bit of a hash for each key.
 */
final class KeySieve {
  private static final int BITS_PER_KEY = 16;
  private static final long MAX_BITS = 1L << 27;

  private final int keyCount;
  private final long[] words;
  private final int mask;

  /** A key is the leading columns of a row. */
  KeySieve(int keyCount, long expectedKeys) {
    this.keyCount = keyCount;
    long bits =
        Math.min(MAX_BITS, Long.highestOneBit(Math.max(1024, expectedKeys) * BITS_PER_KEY) * 2);
    words = new long[(int) (bits / Long.SIZE)];
    mask = (int) bits - 1;
  }

  synchronized void add(Batch rows) {
    for (long hash : RowHash.of(rows, keyCount)) {
      words[((int) hash & mask) >>> 6] |= 1L << hash;
    }
  }

  /** Threads may call this at once, after the last {@link #add}. */
  Batch filter(Batch rows) {
    long[] hashes = RowHash.of(rows, keyCount);
    return rows.filter(row -> (words[((int) hashes[row] & mask) >>> 6] & 1L << hashes[row]) != 0);
  }
}
