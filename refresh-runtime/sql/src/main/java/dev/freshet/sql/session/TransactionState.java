package dev.freshet.sql.session;

/** Where a session is with respect to BEGIN. */
public enum TransactionState {
  IDLE,
  OPEN,
  /** A statement has failed, and only ROLLBACK or COMMIT, which rolls back too, is accepted. */
  FAILED
}
