package dev.freshet.schedule;

import java.time.Duration;

/** When a refresh pod stays after its work, because starting the next one would take too long. */
public final class Lingering {
  /** The pod exits once it has had nothing to do for this long. */
  public static final Duration IDLE_LIMIT = Duration.ofSeconds(15);

  private static final Duration LONGEST_FRESHNESS = Duration.ofSeconds(15);

  private Lingering() {}

  /** Whether a pod that was started for the table goes on refreshing it. */
  public static boolean suits(TableState table) {
    return table
        .freshness()
        .maxLag()
        .filter(lag -> lag.compareTo(LONGEST_FRESHNESS) <= 0)
        .isPresent();
  }
}
