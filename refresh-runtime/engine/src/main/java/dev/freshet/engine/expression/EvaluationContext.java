package dev.freshet.engine.expression;

import java.time.Instant;
import java.time.ZoneId;

/** All that an expression's value depends on besides its row. */
public final class EvaluationContext {
  private final Instant now;
  private final ZoneId zone;

  private final SessionFunctions sessionFunctions;

  public EvaluationContext(Instant now, ZoneId zone) {
    this(now, zone, SessionFunctions.NONE);
  }

  public EvaluationContext(Instant now, ZoneId zone, SessionFunctions sessionFunctions) {
    this.sessionFunctions = sessionFunctions;
    this.now = now;
    this.zone = zone.normalized();
  }

  public SessionFunctions sessionFunctions() {
    return sessionFunctions;
  }

  public Instant now() {
    return now;
  }

  public ZoneId zone() {
    return zone;
  }
}
