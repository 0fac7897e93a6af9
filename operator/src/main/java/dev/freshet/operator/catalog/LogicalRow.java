package dev.freshet.operator.catalog;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A row of {@code system.logical_tables}. */
public final class LogicalRow extends Row {
  static final String QUERY = "SELECT * FROM system.logical_tables";

  LogicalRow(Map<String, Object> values) {
    super(values);
  }

  /** Whether a run of its current query has committed. */
  public boolean isLoaded() {
    return number("refreshed_generation").orElseThrow() >= generation();
  }

  public Optional<String> lastDate() {
    return text("last_date");
  }

  public String nextDate() {
    return text("next_date").orElseThrow();
  }

  public Instant nextDateEndsAt() {
    return time("next_date_ends_at").orElseThrow();
  }

  public Instant nextRunAt() {
    return time("next_run_at").orElseThrow();
  }

  public Optional<String> waitingFor() {
    return text("waiting_for");
  }

  public boolean isOutOfRetries() {
    return flag("out_of_retries");
  }

  public long lateRows() {
    return number("late_rows").orElseThrow();
  }

  /** Oldest first. */
  public List<String> staleDates() {
    return text("stale_dates")
        .filter(dates -> !dates.isEmpty())
        .map(dates -> List.of(dates.split(",")))
        .orElse(List.of());
  }

  public Optional<String> backfill() {
    return text("backfill");
  }

  public Optional<String> handledRefresh() {
    return text("handled_refresh");
  }
}
