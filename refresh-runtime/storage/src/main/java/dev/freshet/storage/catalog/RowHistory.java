package dev.freshet.storage.catalog;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A table's changes, linked from the newest back, so that adding one or listing the recent ones
 * costs nothing for the older ones.
 */
public final class RowHistory {
  public static final RowHistory EMPTY = new RowHistory(null, null, 0);

  private final RowHistory earlier;
  private final RowChange newest;
  private final long rowCount;

  private RowHistory(RowHistory earlier, RowChange newest, long rowCount) {
    this.earlier = earlier;
    this.newest = newest;
    this.rowCount = rowCount;
  }

  public RowHistory with(RowChange change) {
    return new RowHistory(this, change, rowCount + change.rowCountChange());
  }

  public long rowCount() {
    return rowCount;
  }

  /** The version of the newest change, or 0 if there was none. */
  public long version() {
    return newest == null ? 0 : newest.version();
  }

  /** The history as it was at a warehouse version. */
  public RowHistory asOf(long version) {
    RowHistory history = this;
    while (history.newest != null && history.version() > version) {
      history = history.earlier;
    }
    return history;
  }

  /** The changes after a warehouse version, oldest first. */
  public List<RowChange> after(long version) {
    List<RowChange> changes = new ArrayList<>();
    for (RowHistory at = this; at.newest != null && at.version() > version; at = at.earlier) {
      changes.add(at.newest);
    }
    Collections.reverse(changes);
    return changes;
  }

  /** The files that hold the rows. Each call works them out anew. */
  public FileSet liveFiles() {
    return FileSet.addedBy(after(0));
  }
}
