package dev.freshet.data.vector;

import java.util.Optional;
import java.util.function.Consumer;

/** A share of a table's rows or changes that one thread reads, at the same time as the others. */
public interface Split {
  /** About how many rows {@link #read} gives. */
  long estimatedRows();

  /** Hands over every batch on the calling thread. It may be called again, with the same result. */
  void read(Consumer<Batch> consumer);

  /**
   * Two rows between which all values of a column lie, but for nulls, in the order of SQL's
   * comparisons; empty if that is not known.
   */
  default Optional<Vector> bounds(int column) {
    return Optional.empty();
  }

  static Split of(Batch batch) {
    return reading(batch.size(), batch::forEachSlice);
  }

  static Split reading(long estimatedRows, Consumer<Consumer<Batch>> reader) {
    return new Split() {
      @Override
      public long estimatedRows() {
        return estimatedRows;
      }

      @Override
      public void read(Consumer<Batch> consumer) {
        reader.accept(consumer);
      }
    };
  }
}
