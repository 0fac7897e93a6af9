package dev.freshet.engine.state;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.KeySorter;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import java.util.List;
import java.util.function.LongPredicate;

/** Distinct rows in the order of their encoded keys. */
public final class SortedRows {
  private final BytesVector keys;
  private final Batch rows;

  private SortedRows(BytesVector keys, Batch rows) {
    this.keys = keys;
    this.rows = rows;
  }

  /** Sorts rows by their keys, adds up the weights of equal ones, and drops those that cancel. */
  public static SortedRows net(BytesVector keys, Batch rows) {
    return merge(keys, rows, weight -> weight != 0);
  }

  /** As {@link #net(BytesVector, Batch)}, but keeps a row whose weight comes to zero. */
  public static SortedRows sum(BytesVector keys, Batch rows) {
    return merge(keys, rows, weight -> true);
  }

  private static SortedRows merge(BytesVector keys, Batch rows, LongPredicate kept) {
    int[] order = KeySorter.order(keys);
    long[] weights = new long[order.length];
    int count = 0;
    int next = 0;
    while (next < order.length) {
      int first = order[next];
      long weight = 0;
      do {
        weight += rows.weight(order[next++]);
      } while (next < order.length && keys.compare(first, keys, order[next]) == 0);
      if (kept.test(weight)) {
        order[count] = first;
        weights[count++] = weight;
      }
    }
    return new SortedRows(
        keys.gather(order, count),
        rows.withWeights(null).gather(order, count).withWeights(weights));
  }

  /**
   * The rows in the order of their keys, keeping one of those whose keys are equal, with its
   * weight.
   */
  public static Batch distinct(BytesVector keys, Batch rows) {
    int[] order = KeySorter.order(keys);
    return rows.gather(order, order.length)
        .filter(i -> i == 0 || keys.compare(order[i - 1], keys, order[i]) != 0);
  }

  /** The same change, with equal rows merged and those that cancel left out. */
  public static Batch net(List<SqlType> types, Batch rows) {
    return net(new KeyCodec(types).encode(rows), rows).rows();
  }

  public BytesVector keys() {
    return keys;
  }

  public Batch rows() {
    return rows;
  }
}
