package dev.freshet.sync.source;

import dev.freshet.sync.write.Delivery;
import java.time.Duration;
import java.util.function.Function;

/**
 * Where records come from. What it remembers between calls is only a cache: the truth is the
 * positions in the targets. A new one is made whenever the spec changes or a target is replaced.
 */
public interface Source extends AutoCloseable {
  /** How far a poll got. */
  enum Outcome {
    /** The targets have all that the source had a moment ago. */
    CAUGHT_UP,
    /** The source works, and has more. */
    BEHIND,
    /** Nothing is known yet, so a stall must not be taken as over. */
    UNDECIDED,
    /** Another process is reading the source for this job. */
    STANDING_BY
  }

  /**
   * Delivers, in order, some of what the targets lack. A {@link FreshetException} stalls the job,
   * unless it is a serialization failure, which asks for another call. A source that has failed is
   * polled again, and must then start from the stored positions.
   */
  Outcome poll(Committer committer);

  /** How long to wait after a poll, for a source that does not wait for records by itself. */
  default Duration pause() {
    return Duration.ZERO;
  }

  default Duration pauseAfterFailure() {
    return Duration.ofSeconds(3);
  }

  @Override
  default void close() {}

  /** The job, as a source sees it. */
  interface Committer {
    /** Runs work on the targets in one transaction, and commits it unless it throws. */
    <T> T commit(Function<Delivery, T> work);

    /** Records, before making them, what would stay at the source if the job were deleted. */
    void declareLeftovers(String description);
  }
}
