package dev.freshet.storage.write;

import dev.freshet.storage.locator.Locator;

/** What a write needs of its transaction, for one table. */
public interface WriteTarget extends FileTarget {
  /**
   * The table's locator, which has the rows of {@link #table} and of the files added since. The
   * first call may have to build it.
   */
  Locator locator();

  /** Whether added rows must go to the locator, which otherwise catches up when next needed. */
  boolean keepsLocatorCurrent();
}
