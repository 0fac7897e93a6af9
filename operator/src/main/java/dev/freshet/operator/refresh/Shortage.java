package dev.freshet.operator.refresh;

import java.time.Instant;

/** A refresh having found no pod: a quota refused one, or no node took it. */
public final class Shortage {
  final Instant foundAt;
  final String cause;

  public Shortage(Instant foundAt, String cause) {
    this.foundAt = foundAt;
    this.cause = cause;
  }
}
