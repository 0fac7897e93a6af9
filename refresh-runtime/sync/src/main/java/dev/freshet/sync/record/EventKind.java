package dev.freshet.sync.record;

import java.util.Locale;

/** What happened at the source. */
public enum EventKind {
  /** A new row, or a record of a format that knows no changes. */
  INSERT,
  /** A row that was there when the source was first read. */
  SNAPSHOT,
  UPDATE,
  DELETE,
  /** The echo of a delete, which counts only if it names the target's key. */
  TOMBSTONE,
  TRUNCATE,
  /** A record that could not be read. */
  MALFORMED;

  private final String label = name().toLowerCase(Locale.ROOT);

  public String label() {
    return label;
  }

  public boolean removesARow() {
    return this == DELETE || this == TOMBSTONE;
  }
}
