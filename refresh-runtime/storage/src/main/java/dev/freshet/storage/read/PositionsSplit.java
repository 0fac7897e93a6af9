package dev.freshet.storage.read;

import dev.freshet.data.vector.Batch;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.parquet.ParquetFile;
import dev.freshet.storage.parquet.StoredColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Chosen rows of one row group of a data file. It decodes only the pages that hold them. */
final class PositionsSplit implements FileSplit {
  private final Path path;
  private final long fileId;
  private final RoaringBitmap positions;
  private final List<StoredColumn> columns;

  private PositionsSplit(
      Path path, long fileId, RoaringBitmap positions, List<StoredColumn> columns) {
    this.path = path;
    this.fileId = fileId;
    this.positions = positions;
    this.columns = columns;
  }

  static List<FileSplit> of(
      Path path, DataFile file, RoaringBitmap positions, List<StoredColumn> columns) {
    List<FileSplit> splits = new ArrayList<>();
    long first = 0;
    for (int rows : file.rowGroupRows()) {
      RoaringBitmap inGroup = new RoaringBitmap();
      inGroup.add(first, first + rows);
      inGroup.and(positions);
      if (!inGroup.isEmpty()) {
        splits.add(new PositionsSplit(path, file.id(), inGroup, columns));
      }
      first += rows;
    }
    return splits;
  }

  @Override
  public long estimatedRows() {
    return positions.getLongCardinality();
  }

  @Override
  public void read(Consumer<Batch> consumer) {
    readLocated(located -> consumer.accept(Located.rows(located)));
  }

  @Override
  public void readLocated(Consumer<Batch> consumer) {
    ParquetFile file = ParquetFile.open(path);
    IntIterator unread = positions.getIntIterator();
    for (long left = estimatedRows(); left > 0; left -= Batch.TARGET_ROWS) {
      long[] next = new long[(int) Math.min(left, Batch.TARGET_ROWS)];
      for (int row = 0; row < next.length; row++) {
        next[row] = unread.next();
      }
      consumer.accept(Located.at(file.readRows(next, next.length, columns), fileId, next));
    }
  }
}
