package dev.freshet.engine.run;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;

/** Lets another thread stop a run. */
public final class Cancellation {
  private final Runnable otherCheck;
  private volatile boolean cancelled;

  public Cancellation() {
    this(() -> {});
  }

  private Cancellation(Runnable otherCheck) {
    this.otherCheck = otherCheck;
  }

  /** For a part of the run, which also stops if the given check throws. */
  public Cancellation and(Runnable check) {
    return new Cancellation(
        () -> {
          check();
          check.run();
        });
  }

  public static FreshetException byUser() {
    return new FreshetException(SqlState.CANCELLED, "canceling statement due to user request");
  }

  public void cancel() {
    cancelled = true;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** Throws if the run was cancelled or its thread interrupted. */
  public void check() {
    if (cancelled || Thread.currentThread().isInterrupted()) {
      throw byUser();
    }
    otherCheck.run();
  }
}
