package dev.freshet.schedule;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;

/** A table's failed refreshes in a row, and how long to wait before the next attempt. */
public final class Failures {
  /** Only a passing fault can have gone away, so attempts become rare. */
  private static final Duration FIRST_WAIT = Duration.ofSeconds(10);

  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

  /** The bad row may have been corrected. The wait keeps steady writes from causing a hot loop. */
  private static final Duration FIRST_WAIT_AFTER_CHANGE = Duration.ofSeconds(1);

  private static final Duration LONGEST_WAIT_AFTER_CHANGE = Duration.ofSeconds(30);

  private static final int MAX_DOUBLINGS = 20;

  private final int count;
  private final Instant lastAt;
  private final Duration firstWait;
  private final Duration longestWait;

  private Failures(int count, Instant lastAt, Duration firstWait, Duration longestWait) {
    if (count < 1) {
      throw new IllegalArgumentException("a count of failures starts at 1, not " + count);
    }
    this.count = count;
    this.lastAt = Objects.requireNonNull(lastAt);
    this.firstWait = firstWait;
    this.longestWait = longestWait;
  }

  /** Failures after the last of which no source has changed. */
  public static Failures of(int count, Instant lastAt) {
    return new Failures(count, lastAt, FIRST_WAIT, LONGEST_WAIT);
  }

  /** The same failures, given that a source has changed since the last of them. */
  public Failures withSourcesChanged() {
    return new Failures(count, lastAt, FIRST_WAIT_AFTER_CHANGE, LONGEST_WAIT_AFTER_CHANGE);
  }

  public int count() {
    return count;
  }

  public Instant retryAt() {
    Duration wait = firstWait.multipliedBy(1L << Math.min(count - 1, MAX_DOUBLINGS));
    return lastAt.plus(wait.compareTo(longestWait) < 0 ? wait : longestWait);
  }
}
