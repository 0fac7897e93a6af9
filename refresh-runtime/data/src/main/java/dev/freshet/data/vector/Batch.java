package dev.freshet.data.vector;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * Rows with weights. A weight is any long: 3 stands for three equal rows. There may be no columns.
 */
public final class Batch {
  /** The size that producers aim at, so that a batch stays in cache. Consumers take any size. */
  public static final int TARGET_ROWS = 4096;

  private final int size;
  private final Vector[] columns;
  private final long[] weights;

  public Batch(int size, Vector[] columns, long[] weights) {
    this.size = size;
    this.columns = columns;
    this.weights = weights;
  }

  /** A batch in which every row has the weight 1. */
  public static Batch of(int size, Vector... columns) {
    return new Batch(size, columns, null);
  }

  public int size() {
    return size;
  }

  public int width() {
    return columns.length;
  }

  public Vector column(int index) {
    return columns[index];
  }

  public Vector[] columns() {
    return columns;
  }

  /** The weight of each row, or null, which promises that every weight is 1. */
  public long[] weights() {
    return weights;
  }

  public long weight(int row) {
    return weights == null ? 1 : weights[row];
  }

  public Batch withColumns(Vector... newColumns) {
    return new Batch(size, newColumns, weights);
  }

  public Batch withWeights(long[] newWeights) {
    return new Batch(size, columns, newWeights);
  }

  /** The same rows, with only the given columns. */
  public Batch select(int... indexes) {
    Vector[] selected = new Vector[indexes.length];
    Arrays.setAll(selected, i -> columns[indexes[i]]);
    return withColumns(selected);
  }

  public Batch select(List<Integer> indexes) {
    return select(indexes.stream().mapToInt(Integer::intValue).toArray());
  }

  /** The same rows, with only the first columns. */
  public Batch leading(int count) {
    return between(0, count);
  }

  /** The same rows, with only the columns from one position up to another. */
  public Batch between(int from, int to) {
    return withColumns(Arrays.copyOfRange(columns, from, to));
  }

  /** These rows and weights, with the columns of an equally long batch added on the right. */
  public Batch beside(Batch other) {
    Vector[] joined = Arrays.copyOf(columns, columns.length + other.width());
    System.arraycopy(other.columns, 0, joined, columns.length, other.width());
    return withColumns(joined);
  }

  /** The rows whose positions pass a test. */
  public Batch filter(IntPredicate test) {
    int[] rows = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      if (test.test(row)) {
        rows[count++] = row;
      }
    }
    return count == size ? this : gather(rows, count);
  }

  /** The first {@code count} of the given rows, in that order; they may repeat. */
  public Batch gather(int[] rows, int count) {
    Vector[] gathered = new Vector[columns.length];
    for (int i = 0; i < gathered.length; i++) {
      gathered[i] = columns[i].gather(rows, count);
    }
    return new Batch(count, gathered, FixedVector.gather(weights, rows, count));
  }

  public Batch slice(int from, int to) {
    if (from == 0 && to == size) {
      return this;
    }
    int[] rows = new int[to - from];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = from + i;
    }
    return gather(rows, rows.length);
  }

  /** Hands over the rows in order, in batches of at most the target size and at least one row. */
  public void forEachSlice(Consumer<Batch> consumer) {
    for (int from = 0; from < size; from += TARGET_ROWS) {
      consumer.accept(slice(from, Math.min(size, from + TARGET_ROWS)));
    }
  }

  /** The change that undoes this one. */
  public Batch negate() {
    long[] negated = new long[size];
    for (int row = 0; row < size; row++) {
      negated[row] = -weight(row);
    }
    return withWeights(negated);
  }

  public long retainedBytes() {
    long bytes = weights == null ? 0 : weights.length * 8L;
    for (Vector column : columns) {
      bytes += column.retainedBytes();
    }
    return bytes;
  }
}
