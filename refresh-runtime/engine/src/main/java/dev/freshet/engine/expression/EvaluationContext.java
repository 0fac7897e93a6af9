package dev.freshet.engine.expression;

import java.time.Instant;
import java.time.ZoneId;

/** All that an expression's value depends on besides its row. */
public final class EvaluationContext {
  private final Instant now;
  private final ZoneId zone;

  public EvaluationContext(Instant now, ZoneId zone) {
    this.now = now;
    this.zone = zone.normalized();
  }

  public Instant now() {
    return now;
  }

  public ZoneId zone() {
    return zone;
  }
}
