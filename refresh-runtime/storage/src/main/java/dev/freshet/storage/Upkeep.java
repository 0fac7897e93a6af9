package dev.freshet.storage;

/**
 * Keeps a warehouse small and quick. It changes no row, makes no transaction fail, and commits only
 * if there is something to gain. Any number of threads and processes may run it at once.
 *
 * <p>Each {@code checkCancelled} is called often, and stops the work by throwing.
 */
public interface Upkeep {
  /**
   * Does what a table's commits have made due: merges files of like size, and forgets changes that
   * nobody needs. If nothing is due, this costs next to nothing.
   *
   * @return false if it put off a compaction, because of a bulk load or a {@link #hold}
   */
  boolean tidy(long tableId, Runnable checkCancelled);

  /**
   * Rewrites the files that a table has now into as few as possible, sorted if it has an order, and
   * without deleted rows.
   */
  void compact(long tableId, Runnable checkCancelled);

  /** Keeps {@link #tidy} from compacting a table, in any process, for a day at most. */
  void hold(long tableId);

  void release(long tableId);

  /** True at most once in five minutes, over all processes: the caller should {@link #expire}. */
  boolean claimExpiry();

  /** Expires what is past its {@link Retention}, and removes the files that nothing needs. */
  void expire();
}
