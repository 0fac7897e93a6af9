package dev.freshet.sql.session;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Repeats work that lost a race to commit. Retries take turns, and new writes wait for them, so in
 * one process a long statement is never starved by short ones. Other processes are outwaited.
 */
final class Retries {
  private static final int MAX_ATTEMPTS = 100;
  private static final long MAX_PAUSE_MILLIS = 200;

  private final Lock turn = new ReentrantLock(true);

  /** To be called before a first attempt. */
  void letRetriesPass() {
    turn.lock();
    turn.unlock();
  }

  /** Runs the first attempt, and then the retry for as long as they end in conflicts. */
  <T> T run(Supplier<T> firstAttempt, Supplier<T> retry) {
    try {
      return firstAttempt.get();
    } catch (FreshetException e) {
      if (e.state() != SqlState.SERIALIZATION_FAILURE) {
        throw e;
      }
    }
    turn.lock();
    try {
      return repeat(retry);
    } finally {
      turn.unlock();
    }
  }

  private static <T> T repeat(Supplier<T> retry) {
    for (int attempt = 1; ; attempt++) {
      try {
        return retry.get();
      } catch (FreshetException e) {
        if (e.state() != SqlState.SERIALIZATION_FAILURE || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
      long longestMillis = Math.min(MAX_PAUSE_MILLIS, (long) attempt * attempt);
      LockSupport.parkNanos(
          ThreadLocalRandom.current().nextLong(TimeUnit.MILLISECONDS.toNanos(longestMillis)));
    }
  }
}
