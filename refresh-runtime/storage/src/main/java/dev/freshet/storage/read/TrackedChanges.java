package dev.freshet.storage.read;

import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.parquet.StoredColumn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.roaringbitmap.RoaringBitmap;

/**
 * Plans the changes of an interval that has compactions between its writes, and no write that
 * removes a file. It follows the inserted rows from file to file, so that a row which only moved is
 * never read, and one that came and went is left out.
 */
final class TrackedChanges {
  private final Layout layout;
  private final DeleteCache deleteCache;
  private final long tableId;
  private final List<StoredColumn> columns;
  private final Map<Long, DataFile> newFiles = new HashMap<>();

  /** Where the rows are that were inserted in the interval so far, and are still there. */
  private final Map<Long, RoaringBitmap> inserted = new LinkedHashMap<>();

  private final List<FileSplit> splits = new ArrayList<>();

  TrackedChanges(Layout layout, DeleteCache deleteCache, long tableId, List<StoredColumn> columns) {
    this.layout = layout;
    this.deleteCache = deleteCache;
    this.tableId = tableId;
    this.columns = columns;
  }

  List<FileSplit> plan(List<RowChange> changes) {
    for (RowChange change : changes) {
      change.added().dataFiles().forEach(file -> newFiles.put(file.id(), file));
      if (change.isCompaction()) {
        followMoves(change);
      } else {
        change.added().dataFiles().forEach(file -> inserted.put(file.id(), file.allPositions()));
        change.added().deleteFiles().forEach(this::applyDeletes);
      }
    }
    inserted.forEach(
        (id, positions) ->
            splits.addAll(
                PositionsSplit.of(
                    layout.dataFile(tableId, id), newFiles.get(id), positions, columns)));
    return splits;
  }

  private void followMoves(RowChange compaction) {
    if (!Collections.disjoint(inserted.keySet(), compaction.removedFileIds())) {
      for (DataFile file : compaction.added().dataFiles()) {
        inserted.put(file.id(), Moves.read(layout, tableId, file.id()).follow(inserted));
      }
      compaction.removedFileIds().forEach(inserted::remove);
    }
  }

  private void applyDeletes(DeleteFile file) {
    Set<Long> withOldRows = new HashSet<>(file.rowsByDataFile().keySet());
    Map<Long, RoaringBitmap> cancelled = new HashMap<>();
    for (long dataFileId : file.rowsByDataFile().keySet()) {
      if (inserted.containsKey(dataFileId)) {
        RoaringBitmap deleted = deleteCache.positions(tableId, file).get(dataFileId);
        RoaringBitmap both = RoaringBitmap.and(deleted, inserted.get(dataFileId));
        inserted.get(dataFileId).andNot(both);
        if (both.getCardinality() == deleted.getCardinality()) {
          withOldRows.remove(dataFileId);
        } else if (!both.isEmpty()) {
          cancelled.put(dataFileId, both);
        }
      }
    }
    Path path = layout.dataFile(tableId, file.id());
    for (FileSplit split : DeleteSplit.of(path, file, withOldRows::contains, columns)) {
      splits.add((cancelled.isEmpty() ? split : split.without(cancelled)).negated());
    }
  }
}
