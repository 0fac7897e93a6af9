package dev.freshet.sql.statement;

import dev.freshet.storage.catalog.WarehouseVersion;

/** What statements may do to their session's transaction. */
public interface TransactionControl {
  /** What a transaction may do. */
  enum Access {
    READ_WRITE,
    READ_ONLY
  }

  /** Whether BEGIN has opened a transaction. */
  boolean isExplicit();

  /** What the next statement will see, without pinning it. */
  WarehouseVersion visibleVersion();

  void begin(Access access);

  /** Returns false if the transaction had failed, and so was rolled back. */
  boolean commit();

  void rollBack();
}
