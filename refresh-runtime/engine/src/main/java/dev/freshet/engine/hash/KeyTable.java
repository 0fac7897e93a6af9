package dev.freshet.engine.hash;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Numbers distinct keys from 0, with null equal to null. A key is the leading columns of a row.
 *
 * <p>Rows are first matched by 32 bits of hash alone, and then checked a column at a time. No two
 * keys hold the same 32 bits: the few rows that fail the check go round again with another hash.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  private final int keyCount;
  private final BatchBuilder builder;
  private Batch keys;
  /** Hash bits above the key's number plus one; 0 is free. At most half are used. */
  private long[] slots;

  public KeyTable(List<SqlType> keyTypes, int expectedKeys) {
    keyCount = keyTypes.size();
    builder = new BatchBuilder(keyTypes, expectedKeys);
    keys = builder.build();
    slots = new long[Integer.highestOneBit(Math.max(8, expectedKeys)) * 4];
  }

  public int size() {
    return keys.size();
  }

  /** Every key, at its number. */
  public Batch keys() {
    return keys;
  }

  public long retainedBytes() {
    return keys.retainedBytes() + slots.length * 8L;
  }

  /** The number of each row's key, giving new keys the next ones. */
  public int[] insert(Batch rows) {
    return insert(rows.leading(keyCount), RowHash.of(rows, keyCount));
  }

  /** The number of each row's key, or {@link #ABSENT}. Threads may call this at once. */
  public int[] find(Batch rows) {
    return find(rows.leading(keyCount), RowHash.of(rows, keyCount));
  }

  private int[] insert(Batch rows, long[] hashes) {
    int[] ids = new int[hashes.length];
    int[] newRows = new int[hashes.length];
    int newCount = 0;
    int known = size();
    for (int row = 0; row < hashes.length; row++) {
      int slot = slotOf((int) hashes[row]);
      ids[row] = (int) slots[slot] - 1;
      if (ids[row] == ABSENT) {
        ids[row] = known + newCount;
        newRows[newCount++] = row;
        slots[slot] = hashes[row] << 32 | known + newCount;
        if (known + newCount > slots.length / 2) {
          grow();
        }
      }
    }
    if (newCount > 0) {
      builder.appendAll(rows.withWeights(null).gather(newRows, newCount));
      keys = builder.build();
    }
    return retryCollisions(rows, hashes, ids, this::insert);
  }

  private int[] find(Batch rows, long[] hashes) {
    int[] ids = new int[hashes.length];
    for (int row = 0; row < hashes.length; row++) {
      ids[row] = (int) slots[slotOf((int) hashes[row])] - 1;
    }
    return retryCollisions(rows, hashes, ids, this::find);
  }

  private int slotOf(int hash) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0 && (int) (slots[slot] >>> 32) != hash) {
      slot = slot + 1 & mask;
    }
    return slot;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    for (long entry : old) {
      if (entry != 0) {
        slots[slotOf((int) (entry >>> 32))] = entry;
      }
    }
  }

  private int[] retryCollisions(
      Batch rows, long[] hashes, int[] ids, BiFunction<Batch, long[], int[]> lookUp) {
    BitSet collided = new BitSet(0);
    for (int i = 0; i < keyCount; i++) {
      KeyComparison.markUnequal(rows.column(i), keys.column(i), ids, collided);
    }
    if (collided.isEmpty()) {
      return ids;
    }
    int[] retried = collided.stream().toArray();
    long[] nextHashes = new long[retried.length];
    Arrays.setAll(nextHashes, i -> RowHash.mix(hashes[retried[i]], 0));
    int[] retriedIds = lookUp.apply(rows.gather(retried, retried.length), nextHashes);
    for (int i = 0; i < retried.length; i++) {
      ids[retried[i]] = retriedIds[i];
    }
    return ids;
  }
}
