package dev.freshet.engine.run;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that all runs of a process may fill with buffered rows before they spill. */
public final class MemoryBudget {
  private final long limitBytes;
  private final AtomicLong reservedBytes = new AtomicLong();

  public MemoryBudget(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  public long limitBytes() {
    return limitBytes;
  }

  /** Records memory that is already in use, and says whether the total is still in budget. */
  public boolean reserve(long bytes) {
    return reservedBytes.addAndGet(bytes) <= limitBytes;
  }

  public void release(long bytes) {
    reservedBytes.addAndGet(-bytes);
  }
}
