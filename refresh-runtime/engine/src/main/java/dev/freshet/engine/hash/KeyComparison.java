package dev.freshet.engine.hash;

import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;

/** Checks one column of rows against the keys that their hashes led to. */
final class KeyComparison {
  private KeyComparison() {}

  static void markUnequal(Vector rows, Vector keys, int[] ids, BitSet unequal) {
    if (rows.nulls() == null && keys.nulls() == null) {
      if (rows instanceof BytesVector) {
        markUnequalBytes((BytesVector) rows, (BytesVector) keys, ids, unequal);
        return;
      }
      FixedVector fixedRows = (FixedVector) rows;
      FixedVector fixedKeys = (FixedVector) keys;
      if (fixedRows.highs() == null && fixedKeys.highs() == null) {
        markUnequalLongs(fixedRows.values(), fixedKeys.values(), ids, unequal);
        return;
      }
    }
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] != KeyTable.ABSENT && !equal(rows, row, keys, ids[row])) {
        unequal.set(row);
      }
    }
  }

  private static void markUnequalLongs(long[] rows, long[] keys, int[] ids, BitSet unequal) {
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] != KeyTable.ABSENT && rows[row] != keys[ids[row]]) {
        unequal.set(row);
      }
    }
  }

  private static void markUnequalBytes(
      BytesVector rows, BytesVector keys, int[] ids, BitSet unequal) {
    for (int row = 0; row < ids.length; row++) {
      if (ids[row] != KeyTable.ABSENT && !equalBytes(rows, row, keys, ids[row])) {
        unequal.set(row);
      }
    }
  }

  private static boolean equal(Vector rows, int row, Vector keys, int id) {
    if (rows.isNull(row) || keys.isNull(id)) {
      return rows.isNull(row) == keys.isNull(id);
    }
    if (rows instanceof BytesVector) {
      return equalBytes((BytesVector) rows, row, (BytesVector) keys, id);
    }
    FixedVector fixedRows = (FixedVector) rows;
    FixedVector fixedKeys = (FixedVector) keys;
    return fixedRows.value(row) == fixedKeys.value(id) && fixedRows.high(row) == fixedKeys.high(id);
  }

  private static boolean equalBytes(BytesVector rows, int row, BytesVector keys, int id) {
    return Arrays.equals(
        rows.data(), rows.start(row), rows.end(row), keys.data(), keys.start(id), keys.end(id));
  }
}
