package dev.freshet.storage.log;

import java.time.Instant;

/** What the live leases of all processes protect, at one moment. */
public final class LeaseSurvey {
  private final long oldestVersion;
  private final Instant oldestStart;

  LeaseSurvey(long oldestVersion, Instant oldestStart) {
    this.oldestVersion = oldestVersion;
    this.oldestStart = oldestStart;
  }

  /** No transaction, running or to come, pins a version before this. */
  public long oldestVersion() {
    return oldestVersion;
  }

  /** No transaction that can still commit began before this. */
  public Instant oldestStart() {
    return oldestStart;
  }
}
