package dev.freshet.engine.join;

import dev.freshet.data.vector.Batch;

/** Indexed rows of one side, with the weight of the matches that each has found so far. */
final class JoinTable {
  private final JoinSide side;
  private final Batch rows;
  private final RowIndex index;
  private final long[] matches;

  JoinTable(JoinSide side, Batch rows) {
    this.side = side;
    this.rows = rows;
    index = side.index(rows);
    matches = new long[rows.size()];
  }

  JoinSide side() {
    return side;
  }

  Batch rows() {
    return rows;
  }

  RowIndex index() {
    return index;
  }

  /**
   * Workers share a table only in a query, and may then lose each other's additions. That does no
   * harm: all weights are positive, and only whether a count is zero is asked.
   */
  long[] matches() {
    return matches;
  }
}
