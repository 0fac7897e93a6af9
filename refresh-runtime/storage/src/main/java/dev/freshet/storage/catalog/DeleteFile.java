package dev.freshet.storage.catalog;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A Parquet file of position deletes, each with the row that it deletes. */
public final class DeleteFile {
  private final long id;
  private final Partition partition;
  private final List<Integer> rowGroupRows;
  private final Map<Long, Long> rowsByDataFile;

  public DeleteFile(
      long id, Partition partition, List<Integer> rowGroupRows, Map<Long, Long> rowsByDataFile) {
    this.partition = partition;
    this.id = id;
    this.rowGroupRows = List.copyOf(rowGroupRows);
    this.rowsByDataFile = Collections.unmodifiableMap(new TreeMap<>(rowsByDataFile));
  }

  public long id() {
    return id;
  }

  /** That of all the data files that it deletes from, as Iceberg requires. */
  public Partition partition() {
    return partition;
  }

  public long rowCount() {
    return rowsByDataFile.values().stream().mapToLong(Long::longValue).sum();
  }

  public List<Integer> rowGroupRows() {
    return rowGroupRows;
  }

  /** How many rows it deletes from each data file, in the order of their ids, as it stores them. */
  public Map<Long, Long> rowsByDataFile() {
    return rowsByDataFile;
  }
}
