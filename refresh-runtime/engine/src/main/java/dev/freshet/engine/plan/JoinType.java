package dev.freshet.engine.plan;

/** Which rows a join gives. */
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /** The left rows that have a match, with the left columns only. */
  SEMI,
  /** The left rows that have no match, with the left columns only. */
  ANTI;

  public boolean givesPairs() {
    return this != SEMI && this != ANTI;
  }
}
