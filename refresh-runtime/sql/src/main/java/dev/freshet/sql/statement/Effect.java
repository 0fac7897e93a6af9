package dev.freshet.sql.statement;

/** What a statement does, which tells the session how to run it. */
public enum Effect {
  /** Uses no transaction: it concerns the session, or commits its own work. */
  NONE,
  READS,
  /** May be run again after a conflict, so it has no effect outside its transaction. */
  WRITES,
  ENDS_TRANSACTION
}
