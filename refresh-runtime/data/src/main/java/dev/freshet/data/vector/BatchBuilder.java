package dev.freshet.data.vector;

import dev.freshet.data.type.SqlType;
import java.util.Arrays;
import java.util.List;

/** Copies rows, with their weights, into one batch. */
public final class BatchBuilder {
  private final VectorBuilder[] columns;
  private FixedBuilder weights;
  private int size;

  public BatchBuilder(List<SqlType> types, int capacity) {
    columns = new VectorBuilder[types.size()];
    Arrays.setAll(columns, i -> VectorBuilder.of(types.get(i), capacity));
  }

  public static Batch concat(List<SqlType> types, List<Batch> batches) {
    BatchBuilder builder = new BatchBuilder(types, batches.stream().mapToInt(Batch::size).sum());
    batches.forEach(builder::appendAll);
    return builder.build();
  }

  public int size() {
    return size;
  }

  /** For writing a row value by value: append to every column, then call {@link #endRow}. */
  public VectorBuilder column(int index) {
    return columns[index];
  }

  public void endRow(long weight) {
    if (weights == null && weight != 1) {
      weights = new FixedBuilder(size + 1);
      for (int row = 0; row < size; row++) {
        weights.appendLong(1);
      }
    }
    if (weights != null) {
      weights.appendLong(weight);
    }
    size++;
  }

  public void append(Batch source, int row, long weight) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].append(source.column(i), row);
    }
    endRow(weight);
  }

  public void appendAll(Batch source) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].appendAll(source.column(i));
    }
    if (weights == null && source.weights() == null) {
      size += source.size();
      return;
    }
    for (int row = 0; row < source.size(); row++) {
      endRow(source.weight(row));
    }
  }

  /** The rows so far, without a copy. Appending more leaves the returned batch as it is. */
  public Batch build() {
    Vector[] vectors = new Vector[columns.length];
    Arrays.setAll(vectors, i -> columns[i].build());
    return new Batch(size, vectors, weights == null ? null : weights.build().values());
  }
}
