package dev.freshet.operator.reconcile;

import dev.freshet.operator.status.Finding;
import dev.freshet.operator.status.Health;
import java.time.Duration;
import java.util.Optional;

/** What one reconciliation found, and the latest time at which the next one should follow. */
final class Outcome {
  /** Catches what no event announces, such as a deleted Service. */
  private static final Duration WHILE_SETTLED = Duration.ofMinutes(1);

  private static final Duration WHILE_UNSETTLED = Duration.ofSeconds(5);

  private final Health health;
  private final Duration interval;

  private Outcome(Health health, Duration interval) {
    this.health = health;
    this.interval = interval;
  }

  static Outcome of(Health health) {
    return new Outcome(health, health.isSettled() ? WHILE_SETTLED : WHILE_UNSETTLED);
  }

  static Outcome of(Finding finding) {
    return of(Health.of(finding));
  }

  /** Nothing new is known, so the status stays as it is. */
  static Outcome unchanged() {
    return new Outcome(null, WHILE_UNSETTLED);
  }

  Outcome againWithin(Duration limit) {
    return limit.compareTo(interval) < 0 ? new Outcome(health, limit) : this;
  }

  Optional<Health> health() {
    return Optional.ofNullable(health);
  }

  Duration interval() {
    return interval;
  }
}
