package dev.freshet.engine.run;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;

/** Lets another thread stop a run. */
public final class Cancellation {
  private volatile boolean cancelled;

  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Throws if the run was cancelled or its thread interrupted. */
  public void check() {
    if (cancelled || Thread.currentThread().isInterrupted()) {
      throw new FreshetException(SqlState.CANCELLED, "canceling statement due to user request");
    }
  }
}
