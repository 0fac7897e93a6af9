package dev.freshet.storage.expiry;

import dev.freshet.data.error.FreshetException;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.iceberg.Locations;
import dev.freshet.storage.iceberg.MetadataFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The files that some states of tables name. Those of each table are added in order, with no gap.
 */
final class NeededFiles {
  private final Layout layout;
  private final Locations locations;
  private final Set<Path> files = new HashSet<>();
  private final Set<Long> tablesWithOldMetadata = new HashSet<>();
  private final Map<Long, Table> lastAdded = new HashMap<>();

  NeededFiles(Layout layout, Locations locations) {
    this.layout = layout;
    this.locations = locations;
  }

  /** All that it takes to read a table's rows at a version, and the changes that led to them. */
  void addRows(Table table, long version) {
    Table before = lastAdded.put(table.id(), table);
    if (before == table) {
      return;
    }
    if (before == null) {
      addChange(table, table.rows().summary());
    }
    table
        .rows()
        .after(before == null ? 0 : version - 1)
        .forEach(change -> addChange(table, change));
    table.blobFiles().values().forEach(name -> files.add(layout.blobs(table.id()).resolve(name)));
  }

  private void addChange(Table table, RowChange change) {
    change.added().ids().forEach(id -> files.add(layout.dataFile(table.id(), id)));
    if (change.isCompaction()) {
      change.added().dataFiles().forEach(file -> files.add(layout.moves(table.id(), file.id())));
    }
  }

  void addStores(Table table) {
    for (StoredState store : table.stores().values()) {
      store.files().forEach(name -> files.add(layout.state(table.id()).resolve(name)));
    }
  }

  /**
   * Acts once for each table. No commit builds on replaced metadata, so its loss must not stop
   * every later sweep.
   */
  void addOldestMetadata(Table table) {
    try {
      if (tablesWithOldMetadata.add(table.id())) {
        addMetadata(table);
      }
    } catch (FreshetException e) {
      System.getLogger(NeededFiles.class.getName()).log(System.Logger.Level.DEBUG, e.getMessage());
    }
  }

  void addMetadata(Table table) {
    Path metadata = layout.metadata(table.id()).resolve(table.metadataFile());
    if (!files.contains(metadata)) {
      files.addAll(MetadataFiles.reachedFrom(metadata, locations));
    }
  }

  boolean hasTable(long tableId) {
    return lastAdded.containsKey(tableId);
  }

  boolean contains(Path file) {
    return files.contains(file);
  }
}
