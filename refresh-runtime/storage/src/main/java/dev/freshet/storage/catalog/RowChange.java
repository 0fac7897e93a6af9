package dev.freshet.storage.catalog;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a write, or a compaction, did to one table's files. */
public final class RowChange {
  private final long version;
  private final Instant time;
  private final FileSet added;
  private final Set<Long> removedFileIds;
  private final long rowCountChange;
  private final Kind kind;

  private enum Kind {
    WRITE,
    COMPACTION
  }

  public RowChange(
      long version, Instant time, FileSet added, Set<Long> removedFileIds, long rowCountChange) {
    this(Kind.WRITE, version, time, added, removedFileIds, rowCountChange);
  }

  private RowChange(
      Kind kind,
      long version,
      Instant time,
      FileSet added,
      Set<Long> removedFileIds,
      long rowCountChange) {
    this.kind = kind;
    this.version = version;
    this.time = time;
    this.added = added;
    this.removedFileIds = Set.copyOf(removedFileIds);
    this.rowCountChange = rowCountChange;
  }

  /** A change that leaves the rows as they are. It adds at most one data file to a partition. */
  public static RowChange compaction(
      long version, Instant time, FileSet added, Set<Long> removedFileIds) {
    return new RowChange(Kind.COMPACTION, version, time, added, removedFileIds, 0);
  }

  /** What turns one set of files into another, with no regard to their rows. */
  public static RowChange between(FileSet before, FileSet after) {
    Set<Long> removed = before.ids();
    removed.removeAll(after.ids());
    return new RowChange(0, Instant.EPOCH, after.without(before.ids()), removed, 0);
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

  /** The same change, as part of another commit. */
  public RowChange at(long newVersion, Instant newTime) {
    return new RowChange(kind, newVersion, newTime, added, removedFileIds, rowCountChange);
  }

  /** The part of this change that adds and removes these files. */
  RowChange part(FileSet addedPart, FileSet removedPart) {
    long rows =
        addedPart.dataFiles().stream().mapToLong(DataFile::rowCount).sum()
            - addedPart.deleteFiles().stream().mapToLong(DeleteFile::rowCount).sum()
            - removedPart.rowCount();
    return new RowChange(
        kind, version, time, addedPart, removedPart.ids(), isCompaction() ? 0 : rows);
  }

  public boolean isCompaction() {
    return kind == Kind.COMPACTION;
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
