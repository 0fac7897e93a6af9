package dev.freshet.storage.catalog;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one commit did to one table's files. */
public final class RowChange {
  private final long version;
  private final Instant time;
  private final FileSet added;
  private final Set<Long> removedFileIds;
  private final long rowCountChange;

  public RowChange(
      long version, Instant time, FileSet added, Set<Long> removedFileIds, long rowCountChange) {
    this.version = version;
    this.time = time;
    this.added = added;
    this.removedFileIds = Set.copyOf(removedFileIds);
    this.rowCountChange = rowCountChange;
  }

  /** One change with the effect of these, which come oldest first. */
  public static RowChange combine(long version, Instant time, List<RowChange> changes) {
    Set<Long> removed = new HashSet<>();
    changes.forEach(change -> removed.addAll(change.removedFileIds));
    long rowCountChange = 0;
    for (RowChange change : changes) {
      removed.removeAll(change.added.ids());
      rowCountChange += change.rowCountChange;
    }
    return new RowChange(version, time, FileSet.addedBy(changes), removed, rowCountChange);
  }

  public long version() {
    return version;
  }

  public Instant time() {
    return time;
  }

  public FileSet added() {
    return added;
  }

  public Set<Long> removedFileIds() {
    return removedFileIds;
  }

  public long rowCountChange() {
    return rowCountChange;
  }

  public boolean isEmpty() {
    return added.isEmpty() && removedFileIds.isEmpty();
  }
}
