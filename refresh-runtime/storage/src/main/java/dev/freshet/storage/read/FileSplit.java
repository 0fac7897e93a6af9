package dev.freshet.storage.read;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import java.util.function.Consumer;

/** A split that can also tell where its rows are stored. */
interface FileSplit extends Split {
  /** As {@link #read}, in {@link Located} batches that each keep to one data file. */
  void readLocated(Consumer<Batch> consumer);

  /** The same rows, as deletes. */
  default FileSplit negated() {
    FileSplit rows = this;
    return new FileSplit() {
      @Override
      public long estimatedRows() {
        return rows.estimatedRows();
      }

      @Override
      public void read(Consumer<Batch> consumer) {
        rows.read(batch -> consumer.accept(batch.negate()));
      }

      @Override
      public void readLocated(Consumer<Batch> consumer) {
        rows.readLocated(batch -> consumer.accept(batch.negate()));
      }
    };
  }
}
