package dev.freshet.storage.read;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import java.util.Map;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** A split that can also tell where its rows are stored. */
interface FileSplit extends Split {
  /** As {@link #read}, in {@link Located} batches that each keep to one data file. */
  void readLocated(Consumer<Batch> consumer);

  /** The same rows, except those at these positions, which are given by data file. */
  default FileSplit without(Map<Long, RoaringBitmap> positions) {
    FileSplit rows = this;
    return new FileSplit() {
      @Override
      public long estimatedRows() {
        return rows.estimatedRows();
      }

      @Override
      public void read(Consumer<Batch> consumer) {
        readLocated(located -> consumer.accept(Located.rows(located)));
      }

      @Override
      public void readLocated(Consumer<Batch> consumer) {
        rows.readLocated(
            batch -> {
              RoaringBitmap unwanted =
                  positions.getOrDefault(Located.fileId(batch, 0), new RoaringBitmap());
              Batch wanted = batch.filter(row -> !unwanted.contains(Located.position(batch, row)));
              if (wanted.size() > 0) {
                consumer.accept(wanted);
              }
            });
      }
    };
  }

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
