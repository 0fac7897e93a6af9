package dev.freshet.engine.run;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import java.util.List;
import java.util.Optional;

/**
 * The table that one lookup join reads, in one run. Its rows have the columns of the join's scan.
 */
public interface Dimension extends AutoCloseable {
  /** All its rows, if reading those is the better way to serve so many lookups. */
  Optional<List<Split>> wholeFor(long lookups);

  /** Which of the join's keys {@link #find} takes. */
  List<Integer> keyPositions();

  /** Finds the rows that have some distinct keys, none null. Threads may call this at once. */
  void find(Batch keys, Replies replies);

  @Override
  default void close() {}

  /** Takes the outcome of {@link #find}, on the thread that called that. */
  interface Replies {
    /** Each row comes once. */
    void found(Batch rows);

    /** For the keys from one position up to another, a later attempt may do better. */
    void failed(int fromKey, int toKey, FreshetException error);
  }
}
