package dev.freshet.engine.plan;

/** The rows around the current one that are left out of its frame. */
public enum Exclusion {
  NO_OTHERS,
  CURRENT_ROW,
  /** The row and its peers. */
  GROUP,
  /** Its peers, but not the row. */
  TIES
}
