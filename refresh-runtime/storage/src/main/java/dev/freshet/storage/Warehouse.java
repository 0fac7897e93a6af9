package dev.freshet.storage;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.folder.Marker;
import dev.freshet.storage.transaction.Environment;
import dev.freshet.storage.transaction.FolderWarehouse;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A folder of tables with one version number. Any number of threads may share this object, and any
 * number of processes the folder.
 */
public interface Warehouse extends AutoCloseable {
  /**
   * Opens the warehouse in {@code folder}, and refuses a folder that has none or has a newer
   * format.
   *
   * @param scratch local space, which other processes may share
   */
  static Warehouse open(Path folder, Path scratch) {
    return new FolderWarehouse(folder, scratch, Environment.SYSTEM);
  }

  /** As {@link #open}, but first creates the warehouse if the folder is missing or has none. */
  static Warehouse openOrCreate(Path folder, Path scratch) {
    Marker.createIfMissing(new Layout(folder));
    return open(folder, scratch);
  }

  /** Tells this warehouse from every other, wherever it is mounted. */
  String id();

  /** The newest version. If nothing was committed since the last call, this is one look. */
  WarehouseVersion latest();

  /** Pins the newest version. A reader of rows holds one too, and closes it without a commit. */
  Transaction begin();

  /** Reads any {@link Table} of this warehouse. No commit validates what is read through it. */
  TableReader reader();

  /** The blob that the table has under this name, if it has one. */
  Optional<byte[]> readBlob(Table table, String name);

  /**
   * An existing folder, outside the catalog, for append-only files of refresh history. A file whose
   * name is a table's id, a dot and anything else is removed after that table is dropped.
   */
  Path historyFolder();

  /** The size of the files of a table's state, without its locator. */
  long stateBytes(Table table);

  Upkeep upkeep();

  /** Starts loading, on another thread, the code that a commit needs. For short-lived writers. */
  void prepareForWrites();

  /** Releases caches and scratch space. Every transaction must have been closed. */
  @Override
  void close();
}
