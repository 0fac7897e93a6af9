package dev.freshet.storage.transaction;

import dev.freshet.storage.log.Holds;

/** Puts off the compaction of a table from when a write proves large until a little after it. */
final class LoadHold {
  private static final long LARGE_ROWS = 100_000;
  private static final long RENEWAL_INTERVAL_MS = 10_000;

  private final Services services;
  private final long tableId;
  private long rows;
  private long renewalDueMs;

  LoadHold(Services services, long tableId) {
    this.services = services;
    this.tableId = tableId;
  }

  void noteProgress(long newRows) {
    rows += newRows;
    if (rows >= LARGE_ROWS && services.clock.millis() >= renewalDueMs) {
      renewalDueMs = services.clock.millis() + RENEWAL_INTERVAL_MS;
      new Holds(services.layout, services.clock).place(Holds.Reason.LOAD, tableId);
    }
  }
}
