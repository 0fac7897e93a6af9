package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.read.DeleteCache;
import dev.freshet.storage.read.DeletedPositions;
import java.util.HashSet;
import java.util.Set;
import org.roaringbitmap.RoaringBitmap;

/** What must hold of every version, whatever the transaction's caller or its locators did. */
final class Invariants {
  private Invariants() {}

  static void checkSourcesExist(Draft draft) {
    WarehouseVersion version = draft.current();
    for (Table table : version.tables()) {
      for (long sourceId : table.sourceIds()) {
        if (version.table(sourceId).isEmpty()) {
          String source =
              draft
                  .base
                  .table(sourceId)
                  .map(old -> "\"" + old.name() + "\"")
                  .orElse(Long.toString(sourceId));
          throw new FreshetException(
              SqlState.DEPENDANTS_EXIST,
              "cannot drop table " + source + " because \"" + table.name() + "\" depends on it");
        }
      }
    }
  }

  /**
   * Iceberg would accept the delete of a row that is already gone, and the row that was meant would
   * stay. Checking the draft suffices, since a table with deletes is claimed.
   */
  static void checkDeletesWereLive(Table table, RowChange change, DeleteCache cache) {
    Set<Long> affected = new HashSet<>();
    change.added().deleteFiles().forEach(file -> affected.addAll(file.rowsByDataFile().keySet()));
    if (affected.isEmpty()) {
      return;
    }
    FileSet live = table.rows().liveFiles();
    DeletedPositions deleted = new DeletedPositions(cache, table.id(), live.deleteFiles());
    for (DataFile file : live.dataFiles()) {
      if (affected.remove(file.id())) {
        RoaringBitmap positions = deleted.in(file.id());
        if (positions.getLongCardinality() != deleted.count(file.id())
            || positions.last() >= file.rowCount()) {
          throw staleDelete(table);
        }
      }
    }
    if (!affected.isEmpty()) {
      throw staleDelete(table);
    }
  }

  /** A compaction must leave as many rows as there were. */
  static void checkKeepsRows(Table table, RowChange compaction, DeleteCache cache) {
    FileSet live = table.rows().with(compaction).liveFiles();
    DeletedPositions deleted = new DeletedPositions(cache, table.id(), live.deleteFiles());
    long rows =
        live.dataFiles().stream()
            .mapToLong(file -> file.rowCount() - deleted.count(file.id()))
            .sum();
    if (rows != table.rowCount()) {
      throw new FreshetException(
          SqlState.INTERNAL_ERROR,
          String.format(
              "a compaction would leave table \"%s\" with %d rows instead of %d",
              table.name(), rows, table.rowCount()));
    }
  }

  private static FreshetException staleDelete(Table table) {
    return new FreshetException(
        SqlState.DATA_CORRUPTED,
        "the locator of table \"" + table.name() + "\" points to a row that is already deleted");
  }
}
