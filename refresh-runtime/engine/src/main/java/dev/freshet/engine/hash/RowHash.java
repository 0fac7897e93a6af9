package dev.freshet.engine.hash;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Hashes rows. The top bits choose the key range of stored state, so this must never change. */
public final class RowHash {
  /** How many ranges the keys fall into, whatever the number of threads. */
  public static final int RANGES = 64;

  private static final long GOLDEN = 0x9E3779B97F4A7C15L;
  private static final long NULL_WORD = 0x5BD1E9955BD1E995L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private RowHash() {}

  /** The hash of each row's first {@code keyCount} columns. */
  public static long[] of(Batch rows, int keyCount) {
    long[] hashes = new long[rows.size()];
    for (int i = 0; i < keyCount; i++) {
      if (rows.column(i) instanceof FixedVector) {
        addFixed((FixedVector) rows.column(i), hashes);
      } else {
        addBytes((BytesVector) rows.column(i), hashes);
      }
    }
    return hashes;
  }

  public static int range(long hash) {
    return (int) (hash >>> 58);
  }

  static long mix(long hash, long word) {
    long mixed = (hash + word + 1) * GOLDEN;
    mixed = (mixed ^ mixed >>> 32) * GOLDEN;
    return mixed ^ mixed >>> 32;
  }

  private static void addFixed(FixedVector column, long[] hashes) {
    long[] values = column.values();
    if (column.nulls() == null && column.highs() == null) {
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = mix(hashes[row], values[row]);
      }
      return;
    }
    for (int row = 0; row < hashes.length; row++) {
      long word = column.fitsLong(row) ? values[row] : mix(0, column.high(row)) + values[row];
      hashes[row] = mix(hashes[row], column.isNull(row) ? NULL_WORD : word);
    }
  }

  private static void addBytes(BytesVector column, long[] hashes) {
    byte[] data = column.data();
    int[] starts = column.starts();
    int[] ends = column.ends();
    for (int row = 0; row < hashes.length; row++) {
      long hash = hashes[row];
      long tail = NULL_WORD;
      if (!column.isNull(row)) {
        int at = starts[row];
        for (; at + Long.BYTES <= ends[row]; at += Long.BYTES) {
          hash = mix(hash, (long) WORDS.get(data, at));
        }
        for (tail = 1; at < ends[row]; at++) {
          tail = tail << 8 | data[at] & 0xFF;
        }
      }
      hashes[row] = mix(hash, tail);
    }
  }
}
