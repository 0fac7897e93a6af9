package dev.freshet.storage.sort;

import java.nio.file.Path;

/** How much memory one sort may use, and where it puts the rest. */
public final class SortSpace {
  private final Path scratch;
  private final long budgetBytes;

  public SortSpace(Path scratch, long budgetBytes) {
    this.scratch = scratch;
    this.budgetBytes = budgetBytes;
  }

  public Path scratch() {
    return scratch;
  }

  public long budgetBytes() {
    return budgetBytes;
  }
}
