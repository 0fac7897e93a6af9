package dev.freshet.sql.lookup;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Whole rows, found by the values of some of their columns. For one thread at a time. */
final class RowIndex {
  /** Adding or removing a row walks all the rows of its key. */
  private static final int MAX_ROWS_PER_KEY = 100;

  /** The header of a row's array, and its share of the other arrays when they have just grown. */
  static final int LEAST_BYTES_PER_ROW = 48;

  private static final int NONE = -1;

  private final List<SqlType> types;
  private final int[] keyColumns;
  private final KeyCodec rowCodec;
  private final KeyCodec keyCodec;

  /** Each is a key's form, and then its row's. No key's form is the start of another's. */
  private byte[][] entries = new byte[16][];

  private int[] hashes = new int[16];

  /** The next slot of the same bucket, or of the free ones. */
  private int[] next = new int[16];

  private int[] buckets = newBuckets(16);
  private int usedSlots;
  private int firstFree = NONE;
  private long bytes;

  RowIndex(List<SqlType> types, int[] keyColumns) {
    this.types = types;
    this.keyColumns = keyColumns;
    rowCodec = new KeyCodec(types);
    keyCodec =
        new KeyCodec(Arrays.stream(keyColumns).mapToObj(types::get).collect(Collectors.toList()));
  }

  long bytes() {
    return bytes;
  }

  /**
   * Adds and removes rows by their weights. After false, the index is of no more use: a key has too
   * many rows, or a row to remove is missing.
   */
  boolean apply(Batch change) {
    BytesVector keys = keyCodec.encode(change.select(keyColumns));
    BytesVector rows = rowCodec.encode(change);
    for (int row = 0; row < change.size(); row++) {
      byte[] entry = new byte[keys.length(row) + rows.length(row)];
      System.arraycopy(keys.data(), keys.start(row), entry, 0, keys.length(row));
      System.arraycopy(rows.data(), rows.start(row), entry, keys.length(row), rows.length(row));
      int hash = hash(keys, row);
      for (long left = Math.abs(change.weight(row)); left > 0; left--) {
        if (!(change.weight(row) > 0 ? add(entry, hash) : remove(entry, hash))) {
          return false;
        }
      }
    }
    return true;
  }

  /** The rows of these keys, each once however often its key is given. */
  Batch find(Batch wanted) {
    BytesVector keys = keyCodec.encode(wanted);
    BatchBuilder rows = new BatchBuilder(types, wanted.size());
    Set<ByteBuffer> seen = wanted.size() > 1 ? new HashSet<>() : null;
    for (int key = 0; key < keys.size(); key++) {
      if (seen != null && !seen.add(ByteBuffer.wrap(keys.bytes(key)))) {
        continue;
      }
      int length = keys.length(key);
      int hash = hash(keys, key);
      for (int slot = buckets[hash & buckets.length - 1]; slot != NONE; slot = next[slot]) {
        byte[] entry = entries[slot];
        if (hashes[slot] == hash
            && Arrays.equals(
                entry,
                0,
                Math.min(length, entry.length),
                keys.data(),
                keys.start(key),
                keys.end(key))) {
          rowCodec.decode(entry, length, rows);
          rows.endRow(1);
        }
      }
    }
    return rows.build();
  }

  /** At the end of its bucket, so that a key's rows keep the order in which they came. */
  private boolean add(byte[] entry, int hash) {
    if (firstFree == NONE && usedSlots == entries.length) {
      grow();
    }
    int slot = firstFree == NONE ? usedSlots++ : firstFree;
    firstFree = firstFree == NONE ? NONE : next[slot];
    entries[slot] = entry;
    hashes[slot] = hash;
    bytes += entry.length + LEAST_BYTES_PER_ROW;
    return link(slot) <= MAX_ROWS_PER_KEY;
  }

  /** Returns the length of the slot's bucket. */
  private int link(int slot) {
    int bucket = hashes[slot] & buckets.length - 1;
    next[slot] = NONE;
    if (buckets[bucket] == NONE) {
      buckets[bucket] = slot;
      return 1;
    }
    int length = 2;
    int last = buckets[bucket];
    for (; next[last] != NONE; last = next[last]) {
      length++;
    }
    next[last] = slot;
    return length;
  }

  private boolean remove(byte[] entry, int hash) {
    int bucket = hash & buckets.length - 1;
    int before = NONE;
    for (int slot = buckets[bucket]; slot != NONE; slot = next[slot]) {
      if (hashes[slot] == hash && Arrays.equals(entries[slot], entry)) {
        if (before == NONE) {
          buckets[bucket] = next[slot];
        } else {
          next[before] = next[slot];
        }
        entries[slot] = null;
        next[slot] = firstFree;
        firstFree = slot;
        bytes -= entry.length + LEAST_BYTES_PER_ROW;
        return true;
      }
      before = slot;
    }
    return false;
  }

  private void grow() {
    int capacity = 2 * entries.length;
    entries = Arrays.copyOf(entries, capacity);
    hashes = Arrays.copyOf(hashes, capacity);
    next = new int[capacity];
    buckets = newBuckets(capacity);
    for (int slot = usedSlots - 1; slot >= 0; slot--) {
      next[slot] = buckets[hashes[slot] & capacity - 1];
      buckets[hashes[slot] & capacity - 1] = slot;
    }
  }

  private static int[] newBuckets(int count) {
    int[] empty = new int[count];
    Arrays.fill(empty, NONE);
    return empty;
  }

  private static int hash(BytesVector keys, int row) {
    long hash = 0;
    for (int at = keys.start(row); at < keys.end(row); at++) {
      hash = (hash ^ hash >>> 29 ^ keys.data()[at]) * 0x9E3779B97F4A7C15L;
    }
    return (int) (hash >>> Integer.SIZE);
  }
}
