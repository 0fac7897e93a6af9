package dev.freshet.storage.write;

import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.locator.Locator;
import java.util.Set;
import java.util.function.Predicate;

/** What a write needs of its transaction, for one table. */
public interface WriteTarget extends FileTarget {
  /**
   * The table's locator, which has the rows of {@link #table} and of the files added since. The
   * first call may have to build it.
   */
  Locator locator();

  /** Gives the locator the rows of partitions that it does not cover yet. */
  void extendLocator(Set<Partition> partitions);

  /** Discards the locator, if it covers nothing but what this write has extended it by. */
  void discardOwnLocator();

  /** Takes all files from some partitions, to which the write adds none, when it completes. */
  WriteCounts removeFiles(Predicate<Partition> partitions);

  /** The target closes it. */
  PartitionBuffer newPartitionBuffer();

  /** Whether added rows must go to the locator, which otherwise catches up when next needed. */
  boolean keepsLocatorCurrent();
}
