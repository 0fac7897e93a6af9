package dev.freshet.storage.catalog;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A table's changes, linked from the newest back, so that adding one or listing the recent ones
 * costs nothing for the older ones. The oldest link, its start, sums up those that have expired.
 */
public final class RowHistory {
  public static final RowHistory EMPTY =
      startingWith(new RowChange(0, Instant.EPOCH, FileSet.EMPTY, Set.of(), 0), 0);

  private final RowHistory start;
  private final RowHistory earlier;
  private final RowChange newest;
  private final long rowCount;
  private final long rowsVersion;
  private final int length;

  private RowHistory(RowHistory earlier, RowChange newest, long rowsVersion) {
    this.earlier = earlier;
    this.newest = newest;
    this.rowsVersion = rowsVersion;
    start = earlier == null ? this : earlier.start;
    rowCount = (earlier == null ? 0 : earlier.rowCount) + newest.rowCountChange();
    length = earlier == null ? 0 : earlier.length + 1;
  }

  /** A history whose changes have all expired; see {@link #summary}. */
  public static RowHistory startingWith(RowChange summary, long rowsVersion) {
    return new RowHistory(null, summary, rowsVersion);
  }

  public RowHistory with(RowChange change) {
    return new RowHistory(this, change, change.isCompaction() ? rowsVersion : change.version());
  }

  public long rowCount() {
    return rowCount;
  }

  /** The version of the newest change, or 0 if there was none. */
  public long version() {
    return newest.version();
  }

  /** The version of the newest change that was not a compaction, or 0 if there was none. */
  public long rowsVersion() {
    return rowsVersion;
  }

  /** When that change was committed. */
  public Instant rowsTime() {
    RowHistory history = this;
    while (history != start && history.newest.isCompaction()) {
      history = history.earlier;
    }
    return history.newest.time();
  }

  /** How many changes have not expired. */
  public int length() {
    return length;
  }

  /** The history as it was after the last change that has expired. */
  public RowHistory start() {
    return start;
  }

  /** The expired changes as one, with the version of the last, and the time of the last write. */
  public RowChange summary() {
    return start.newest;
  }

  /** Whether it still tells which rows the table had at a warehouse version. */
  public boolean reaches(long version) {
    return version >= start.rowsVersion;
  }

  /** The history as it was at a warehouse version, which it must reach. */
  public RowHistory asOf(long version) {
    if (!reaches(version)) {
      throw new FreshetException(
          SqlState.SNAPSHOT_TOO_OLD, "the table's rows at version " + version + " have expired");
    }
    RowHistory history = this;
    while (history != start && history.version() > version) {
      history = history.earlier;
    }
    return history;
  }

  /** As {@link #asOf}, but without the compactions that follow that version's own write. */
  public RowHistory asWrittenAt(long version) {
    RowHistory history = asOf(version);
    while (history != start && history.version() == version && history.newest.isCompaction()) {
      history = history.earlier;
    }
    return history;
  }

  /** The changes after a warehouse version that have not expired, oldest first. */
  public List<RowChange> after(long version) {
    List<RowChange> changes = new ArrayList<>();
    for (RowHistory at = this; at != start && at.version() > version; at = at.earlier) {
      changes.add(at.newest);
    }
    Collections.reverse(changes);
    return changes;
  }

  /** The oldest change of rows after a warehouse version, of those that have not expired. */
  public Optional<RowChange> firstWriteAfter(long version) {
    return after(version).stream().filter(change -> !change.isCompaction()).findFirst();
  }

  /** The same history, in which the changes up to a warehouse version have expired. */
  public RowHistory expiredThrough(long version) {
    RowHistory expired = asOf(Math.max(version, start.version()));
    if (expired == start) {
      return this;
    }

    RowChange summary =
        new RowChange(
            expired.version(), expired.rowsTime(), expired.liveFiles(), Set.of(), expired.rowCount);
    return continuing(startingWith(summary, expired.rowsVersion));
  }

  /** A later start, followed by those of this history's changes that it does not cover. */
  public RowHistory continuing(RowHistory newStart) {
    RowHistory history = newStart;
    for (RowChange change : after(newStart.version())) {
      history = history.with(change);
    }
    return history;
  }

  /** For reading: the history of some partitions alone. It costs a pass over all the changes. */
  public RowHistory in(Predicate<Partition> partitions) {
    FileSet atStart = summary().added().in(partitions);
    RowHistory history =
        startingWith(
            new RowChange(start.version(), summary().time(), atStart, Set.of(), atStart.rowCount()),
            start.rowsVersion);
    Map<Long, FileSet> filesById = new HashMap<>();
    index(atStart, filesById);
    for (RowChange change : after(0)) {
      FileSet added = change.added().in(partitions);
      index(added, filesById);
      RowChange part = change.part(added, removedBy(change, filesById));
      history = part.isEmpty() ? history : history.with(part);
    }
    return history;
  }

  /** The partitions of all the files that it names, removed ones included. */
  public Set<Partition> partitions() {
    Set<Partition> partitions = summary().added().partitions();
    after(0).forEach(change -> partitions.addAll(change.added().partitions()));
    return partitions;
  }

  /** The partitions of some files; empty unless it names them all. */
  public Optional<Set<Partition>> partitionsOf(Set<Long> fileIds) {
    List<FileSet> named = new ArrayList<>(List.of(summary().added()));
    after(0).forEach(change -> named.add(change.added()));
    FileSet all = FileSet.union(named);
    FileSet found = all.without(all.without(fileIds).ids());
    return Optional.of(found.partitions()).filter(any -> found.ids().equals(fileIds));
  }

  /** The partitions that a write after a warehouse version took the files from. */
  public Set<Partition> partitionsEmptiedAfter(long version) {
    Map<Long, FileSet> filesById = new HashMap<>();
    index(summary().added(), filesById);
    Set<Partition> emptied = new HashSet<>();
    for (RowChange change : after(0)) {
      index(change.added(), filesById);
      if (change.version() > version && !change.isCompaction()) {
        emptied.addAll(removedBy(change, filesById).partitions());
      }
    }
    return emptied;
  }

  /** The partitions whose rows changed after a warehouse version, which it must reach. */
  public Set<Partition> partitionsChangedAfter(long version) {
    Set<Partition> changed = new HashSet<>();
    boolean removes = false;
    for (RowChange change : after(version)) {
      if (!change.isCompaction()) {
        changed.addAll(change.added().partitions());
        removes |= !change.removedFileIds().isEmpty();
      }
    }
    changed.addAll(removes ? partitionsEmptiedAfter(version) : Set.of());
    return changed;
  }

  private static void index(FileSet files, Map<Long, FileSet> filesById) {
    files
        .dataFiles()
        .forEach(file -> filesById.put(file.id(), new FileSet(List.of(file), List.of())));
    files
        .deleteFiles()
        .forEach(file -> filesById.put(file.id(), new FileSet(List.of(), List.of(file))));
  }

  private static FileSet removedBy(RowChange change, Map<Long, FileSet> filesById) {
    return FileSet.union(
        change.removedFileIds().stream()
            .map(filesById::get)
            .filter(Objects::nonNull)
            .collect(Collectors.toList()));
  }

  /** The files that hold the rows. Each call works them out anew. */
  public FileSet liveFiles() {
    List<RowChange> changes = after(0);
    changes.add(0, summary());
    return FileSet.addedBy(changes);
  }
}
