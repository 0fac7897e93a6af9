package dev.freshet.storage.parquet;

import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.util.Optional;

/** The distinct values of a column chunk, and each row's index among them. */
final class Dictionary {
  private static final int MAX_ENTRIES = 1 << 16;

  /** After this many rows, a column in which hardly any value repeats is given up. */
  private static final int SAMPLE_ROWS = 8192;

  private static final long HASH_MULTIPLIER = 0x9e3779b97f4a7c15L;

  private final Vector entries;
  private final int[] indexes;

  private Dictionary(Vector entries, int[] indexes) {
    this.entries = entries;
    this.indexes = indexes;
  }

  /** The dictionary of values without nulls, if they repeat enough for it to pay. */
  static Optional<Dictionary> of(Vector values) {
    int maxEntries = Math.min(MAX_ENTRIES, values.size() / 2);
    if (maxEntries == 0) {
      return Optional.empty();
    }
    // A slot holds an entry's index plus one, or 0 while it is free.
    int[] slots = new int[Integer.highestOneBit(maxEntries) * 4];
    int hashShift = Long.numberOfLeadingZeros(slots.length - 1);
    int[] firstRows = new int[maxEntries];
    int[] indexes = new int[values.size()];
    int entryCount = 0;
    for (int row = 0; row < indexes.length; row++) {
      int slot = (int) (hash(values, row) >>> hashShift);
      while (slots[slot] != 0 && !equal(values, row, firstRows[slots[slot] - 1])) {
        slot = (slot + 1) & (slots.length - 1);
      }
      if (slots[slot] == 0) {
        if (entryCount == maxEntries || (entryCount == SAMPLE_ROWS && row < SAMPLE_ROWS * 1.1)) {
          return Optional.empty();
        }
        firstRows[entryCount++] = row;
        slots[slot] = entryCount;
      }
      indexes[row] = slots[slot] - 1;
    }
    return Optional.of(new Dictionary(values.gather(firstRows, entryCount), indexes));
  }

  Vector entries() {
    return entries;
  }

  /** Writes the indexes of a range of rows as the values of a data page. */
  void encodeIndexes(int from, int to, ByteSink sink) {
    int bitWidth = Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(entries.size() - 1));
    sink.write(bitWidth);
    HybridEncoding.encode(indexes, from, to, bitWidth, sink);
  }

  private static long hash(Vector values, int row) {
    long hash = 0;
    if (values instanceof FixedVector) {
      FixedVector fixed = (FixedVector) values;
      hash = fixed.value(row) + 31 * fixed.high(row);
    } else {
      BytesVector bytes = (BytesVector) values;
      byte[] data = bytes.data();
      for (int i = bytes.start(row), end = bytes.end(row); i < end; i++) {
        hash = hash * 257 + data[i] + 1;
      }
    }
    return (hash ^ hash >>> Integer.SIZE) * HASH_MULTIPLIER;
  }

  private static boolean equal(Vector values, int row, int otherRow) {
    if (values instanceof FixedVector) {
      FixedVector fixed = (FixedVector) values;
      return fixed.value(row) == fixed.value(otherRow) && fixed.high(row) == fixed.high(otherRow);
    }
    BytesVector bytes = (BytesVector) values;
    return bytes.compare(row, bytes, otherRow) == 0;
  }
}
