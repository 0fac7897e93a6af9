package dev.freshet.storage;

import java.time.Duration;

/**
 * Keeps a warehouse small and quick. It changes no row, makes no transaction fail, and commits only
 * if there is something to gain. Any number of threads and processes may run it at once.
 *
 * <p>Each {@code checkCancelled} is called often, and stops the work by throwing.
 */
public interface Upkeep {
  /** How long the files of a replaced version are kept, for readers that hold no lease. */
  Duration VERSION_RETENTION = Duration.ofHours(1);

  /** How long a table's changes are kept for a dependant that has not read them. */
  Duration CHANGE_RETENTION = Duration.ofDays(7);

  /** The most changes of one table that are kept for a dependant: each is in every checkpoint. */
  int MAX_RETAINED_CHANGES = 20_000;

  /**
   * Does what a table's commits have made due: merges files of like size, and forgets changes that
   * nobody needs. If nothing is due, this costs next to nothing.
   */
  void tidy(long tableId, Runnable checkCancelled);

  /** Rewrites the files that a table has now into as few as possible, without deleted rows. */
  void compact(long tableId, Runnable checkCancelled);

  /**
   * Expires what is past its retention, and removes the files that nothing needs.
   *
   * @return how many files it removed
   */
  long expire();
}
