package dev.freshet.sync.record;

/** What a row holds for one field. */
public enum Cell {
  /** The record does not mention the field. */
  ABSENT,
  NULL,
  /** The source left out a large value, because an update did not change it. */
  UNCHANGED,
  /** The record has the field more than once. */
  REPEATED,
  TEXT,
  /** The inside of a JSON string that has escapes. */
  ESCAPED,
  NUMBER,
  BOOLEAN,
  ARRAY,
  OBJECT;

  static final Cell[] ALL = values();

  public boolean isText() {
    return this == TEXT || this == ESCAPED;
  }
}
