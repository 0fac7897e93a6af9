package dev.freshet.storage;

/** The rows that a write really stored and removed. An updated row counts once in each. */
public final class WriteCounts {
  private final long inserted;
  private final long deleted;

  public WriteCounts(long inserted, long deleted) {
    this.inserted = inserted;
    this.deleted = deleted;
  }

  public long inserted() {
    return inserted;
  }

  public long deleted() {
    return deleted;
  }

  public WriteCounts plus(WriteCounts other) {
    return new WriteCounts(inserted + other.inserted, deleted + other.deleted);
  }

  @Override
  public String toString() {
    return "+" + inserted + " -" + deleted;
  }
}
