package dev.freshet.storage;

import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.Optional;

/** What one commit did to a table's rows or columns. */
public final class TableCommit {
  private final Table table;
  private final long version;
  private final Instant time;
  private final Operation operation;

  public enum Operation {
    CREATE,
    WRITE,
    ALTER,
    DROP
  }

  /** The table is as the commit left it or, if that dropped it, as the commit found it. */
  public TableCommit(Table table, long version, Instant time, Operation operation) {
    this.table = table;
    this.version = version;
    this.time = time;
    this.operation = operation;
  }

  public Table table() {
    return table;
  }

  public long version() {
    return version;
  }

  public Instant time() {
    return time;
  }

  public Operation operation() {
    return operation;
  }

  /** Empty if it wrote no rows, or if the record of that has expired. */
  public Optional<WriteCounts> counts() {
    return table
        .rows()
        .firstWriteAfter(version - 1)
        .map(
            write -> {
              long inserted =
                  write.added().dataFiles().stream().mapToLong(DataFile::rowCount).sum();
              return new WriteCounts(inserted, inserted - write.rowCountChange());
            });
  }
}
