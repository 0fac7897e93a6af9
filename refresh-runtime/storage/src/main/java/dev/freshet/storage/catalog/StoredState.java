package dev.freshet.storage.catalog;

import java.util.List;

/** A published RocksDB store: an operator state or a locator. */
public final class StoredState {
  /** The name of a table's locator among its stores. */
  public static final String LOCATOR = "locator";

  private static final String STATE_PREFIX = "state/";

  private final long version;
  private final List<String> files;

  public StoredState(long version, List<String> files) {
    this.version = version;
    this.files = List.copyOf(files);
  }

  public static String stateName(long generation, String partition) {
    return STATE_PREFIX + generation + "/" + partition;
  }

  /** Whether this is the name of a partition's state, of any generation. */
  public static boolean isStateOf(String partition, String name) {
    return name.startsWith(STATE_PREFIX)
        && name.substring(name.indexOf('/', STATE_PREFIX.length()) + 1).equals(partition);
  }

  /**
   * The warehouse version that published it. A locator reflects the table's files as that version's
   * write left them, before any compaction of the same version.
   */
  public long version() {
    return version;
  }

  /** Names in the table's state folder. */
  public List<String> files() {
    return files;
  }
}
