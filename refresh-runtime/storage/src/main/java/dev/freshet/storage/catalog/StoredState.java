package dev.freshet.storage.catalog;

import java.util.List;

/** A published RocksDB store: an operator state or a locator. */
public final class StoredState {
  private final long version;
  private final List<String> files;

  public StoredState(long version, List<String> files) {
    this.version = version;
    this.files = List.copyOf(files);
  }

  /** The warehouse version that published it. It reflects the table's rows as they were then. */
  public long version() {
    return version;
  }

  /** Names in the table's state folder. */
  public List<String> files() {
    return files;
  }
}
