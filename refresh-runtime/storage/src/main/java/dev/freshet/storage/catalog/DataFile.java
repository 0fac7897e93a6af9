package dev.freshet.storage.catalog;

import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** A Parquet file of rows. Its id is unique in its table, and is also its name. */
public final class DataFile {
  private final long id;
  private final Partition partition;
  private final List<Integer> rowGroupRows;
  private final long rowCount;

  public DataFile(long id, Partition partition, List<Integer> rowGroupRows) {
    this.partition = partition;
    this.id = id;
    this.rowGroupRows = List.copyOf(rowGroupRows);
    long rows = 0;
    for (int groupRows : rowGroupRows) {
      rows += groupRows;
    }
    rowCount = rows;
  }

  public long id() {
    return id;
  }

  public Partition partition() {
    return partition;
  }

  /** The rows in each row group, so that a scan is planned without opening the file. */
  public List<Integer> rowGroupRows() {
    return rowGroupRows;
  }

  /** A new bitmap of every position in the file. */
  public RoaringBitmap allPositions() {
    RoaringBitmap positions = new RoaringBitmap();
    positions.add(0L, rowCount);
    return positions;
  }

  /** The rows stored, including those deleted since. */
  public long rowCount() {
    return rowCount;
  }
}
