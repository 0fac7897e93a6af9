package dev.freshet.storage.read;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.parquet.ParquetFile;
import dev.freshet.storage.parquet.StoredColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.roaringbitmap.PeekableIntIterator;

/** The rows of one row group of a data file that are not deleted. */
final class DataSplit implements FileSplit {
  private final Path path;
  private final DataFile file;
  private final int rowGroup;
  private final DeletedPositions deleted;
  private final List<StoredColumn> columns;

  private DataSplit(
      Path path,
      DataFile file,
      int rowGroup,
      DeletedPositions deleted,
      List<StoredColumn> columns) {
    this.path = path;
    this.file = file;
    this.rowGroup = rowGroup;
    this.deleted = deleted;
    this.columns = columns;
  }

  static List<FileSplit> of(
      Path path, DataFile file, DeletedPositions deleted, List<StoredColumn> columns) {
    List<FileSplit> splits = new ArrayList<>();
    if (deleted.count(file.id()) < file.rowCount()) {
      for (int rowGroup = 0; rowGroup < file.rowGroupRows().size(); rowGroup++) {
        splits.add(new DataSplit(path, file, rowGroup, deleted, columns));
      }
    }
    return splits;
  }

  @Override
  public long estimatedRows() {
    long rows = file.rowGroupRows().get(rowGroup);
    return rows - rows * deleted.count(file.id()) / file.rowCount();
  }

  @Override
  public Optional<Vector> bounds(int column) {
    return ParquetFile.open(path).bounds(rowGroup, columns.get(column));
  }

  @Override
  public void read(Consumer<Batch> consumer) {
    ParquetFile.open(path)
        .read(rowGroup, columns, (batch, first) -> emitLive(batch, first, consumer));
  }

  @Override
  public void readLocated(Consumer<Batch> consumer) {
    ParquetFile.open(path)
        .read(
            rowGroup,
            columns,
            (batch, first) -> emitLive(Located.inFile(batch, file.id(), first), first, consumer));
  }

  private void emitLive(Batch batch, long firstPosition, Consumer<Batch> consumer) {
    int first = (int) firstPosition;
    PeekableIntIterator deletes = deleted.in(file.id()).getIntIterator();
    deletes.advanceIfNeeded(first);
    if (!deletes.hasNext() || deletes.peekNext() >= first + batch.size()) {
      consumer.accept(batch);
      return;
    }
    int[] live = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      int nextDeleted =
          deletes.hasNext() ? Math.min(deletes.next() - first, batch.size()) : batch.size();
      while (row < nextDeleted) {
        live[count++] = row++;
      }
    }
    if (count > 0) {
      consumer.accept(batch.gather(live, count));
    }
  }
}
