package dev.freshet.engine.join;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.hash.KeyTable;
import java.util.Arrays;

/** Rows of one side, hashed by key, with the weight of the matches that each has found so far. */
final class JoinTable {
  static final int END = -1;

  private final JoinSide side;
  private final Batch rows;
  private final KeyTable keys;
  private final int[] firstRows;
  private final int[] nextRows;
  private final long[] matches;

  JoinTable(JoinSide side, Batch rows) {
    this.side = side;
    this.rows = rows;
    keys = new KeyTable(side.types().subList(0, side.keyCount()), rows.size());
    int[] ids = keys.insert(rows);
    firstRows = new int[keys.size()];
    Arrays.fill(firstRows, END);
    nextRows = new int[rows.size()];
    for (int row = rows.size() - 1; row >= 0; row--) {
      nextRows[row] = firstRows[ids[row]];
      firstRows[ids[row]] = row;
    }
    matches = new long[rows.size()];
  }

  JoinSide side() {
    return side;
  }

  Batch rows() {
    return rows;
  }

  KeyTable keys() {
    return keys;
  }

  int firstRow(int keyId) {
    return keyId == KeyTable.ABSENT ? END : firstRows[keyId];
  }

  int nextRow(int row) {
    return nextRows[row];
  }

  /**
   * Workers share a table only in a query, and may then lose each other's additions. That does no
   * harm: all weights are positive, and only whether a count is zero is asked.
   */
  long[] matches() {
    return matches;
  }
}
