package dev.freshet.sync.source;

import java.util.function.Function;

/**
 * Where records come from. What it remembers between calls is only a cache: the truth is the
 * positions in the targets. A new one is made whenever the spec changes or a target is replaced.
 */
public interface Source {
  /**
   * Delivers, in order, what the targets lack. A {@link FreshetException} stalls the job, unless it
   * is a serialization failure, which asks for another call.
   *
   * @return false if something is held back until the source has finished writing it
   */
  boolean poll(Committer committer);

  /** Runs work on the targets in one transaction, and commits it unless it throws. */
  interface Committer {
    <T> T commit(Function<Delivery, T> work);
  }
}
