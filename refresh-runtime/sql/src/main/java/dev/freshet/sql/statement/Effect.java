package dev.freshet.sql.statement;

/** What a statement does, which tells the session how to run it. */
public enum Effect {
  /** Concerns only the session. */
  SESSION,
  READS,
  /** May be run again after a conflict, so it has no effect outside its transaction. */
  WRITES,
  /** Works in transactions of its own. */
  COMMITS,
  ENDS_TRANSACTION
}
