package dev.freshet.storage.sort;

import dev.freshet.data.key.KeySorter;
import dev.freshet.data.vector.BytesVector;

/** A run that is sorted in memory. */
final class MemoryRun extends Run {
  private final BytesVector rows;
  private final long[] weights;
  private final int[] order;
  private int next;

  MemoryRun(BytesVector rows, long[] weights) {
    this.rows = rows;
    this.weights = weights;
    order = KeySorter.order(rows);
    data = rows.data();
  }

  @Override
  boolean advance() {
    if (next == order.length) {
      return false;
    }
    int row = order[next++];
    from = rows.start(row);
    to = rows.end(row);
    weight = weights[row];
    return true;
  }
}
