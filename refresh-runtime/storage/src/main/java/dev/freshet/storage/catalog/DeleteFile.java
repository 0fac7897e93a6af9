package dev.freshet.storage.catalog;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A Parquet file of position deletes, each with the row that it deletes. */
public final class DeleteFile {
  private final long id;
  private final Map<Long, Long> rowsByDataFile;

  public DeleteFile(long id, Map<Long, Long> rowsByDataFile) {
    this.id = id;
    this.rowsByDataFile = Collections.unmodifiableMap(new TreeMap<>(rowsByDataFile));
  }

  public long id() {
    return id;
  }

  /** How many rows it deletes from each data file, in the order of their ids, as it stores them. */
  public Map<Long, Long> rowsByDataFile() {
    return rowsByDataFile;
  }

  public long rowCount() {
    return rowsByDataFile.values().stream().mapToLong(Long::longValue).sum();
  }
}
