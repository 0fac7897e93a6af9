package dev.freshet.schedule;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What to refresh now, and when to look again. */
public final class Schedule {
  private final List<List<String>> runs;
  private final Instant nextDue;

  Schedule(List<List<String>> runs, Instant nextDue) {
    this.runs = List.copyOf(runs);
    this.nextDue = nextDue;
  }

  /**
   * The refreshes to start, the longest overdue first. Each names the tables for one process,
   * upstream first. No two touch the same table, upstream chains included, so they may run at once.
   */
  public List<List<String>> runs() {
    return runs;
  }

  /**
   * When the next table falls due if nothing else happens; empty if none will. A commit, or the end
   * of a run, calls for a new schedule sooner.
   */
  public Optional<Instant> nextDue() {
    return Optional.ofNullable(nextDue);
  }
}
