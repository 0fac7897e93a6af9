package dev.freshet.refresh;

import java.time.Instant;

/** The moment that a refresh stands for: where base tables are read, and what now() gives. */
final class DataVersion {
  private final long number;
  private final Instant time;

  DataVersion(long number, Instant time) {
    this.number = number;
    this.time = time;
  }

  /** The warehouse version. */
  long number() {
    return number;
  }

  Instant time() {
    return time;
  }
}
