package dev.freshet.refresh;

import dev.freshet.engine.run.RunMode;

/** How many rows a refresh's scans would read. An update counts as two changed rows. */
final class Workload {
  private final long totalRows;
  private final long changedRows;

  Workload(long totalRows, long changedRows) {
    this.totalRows = totalRows;
    this.changedRows = changedRows;
  }

  long changedRows() {
    return changedRows;
  }

  long rows(RunMode mode) {
    return mode == RunMode.INCREMENT ? changedRows : totalRows;
  }
}
