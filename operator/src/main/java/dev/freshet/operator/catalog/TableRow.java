package dev.freshet.operator.catalog;

import dev.freshet.schedule.Failures;
import dev.freshet.schedule.Freshness;
import dev.freshet.schedule.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** A row of {@code system.tables}. */
public final class TableRow extends Row {
  static final String QUERY =
      "SELECT table_name, table_id, kind, row_count, resource, freshness_ms, suspended, generation,"
          + " compute, state_bytes, rows_waiting, rows_given_up, awaited_load,"
          + " refreshed_generation, data_time, stale_since, last_duration_ms, failures,"
          + " last_failure_at, error, sources_changed_since_failure, chores_at FROM system.tables";

  private final Optional<LogicalRow> logical;

  /** The values of a logical table include its row of {@code system.logical_tables}. */
  public TableRow(Map<String, Object> values) {
    super(values);
    logical = text("next_date").map(any -> new LogicalRow(values));
  }

  public Optional<LogicalRow> logical() {
    return logical;
  }

  public String name() {
    return text("table_name").orElseThrow();
  }

  /** Whether it is dynamic or logical. */
  public boolean isScheduled() {
    return logical.isPresent() || text("kind").orElseThrow().equals("dynamic");
  }

  public long id() {
    return number("table_id").orElseThrow();
  }

  public boolean isLocal() {
    return text("compute").filter("local"::equalsIgnoreCase).isPresent();
  }

  public Optional<Long> stateBytes() {
    return number("state_bytes");
  }

  /** When its latest refresh failed, if that was for lack of memory. */
  public Optional<Instant> ranOutOfMemoryAt() {
    return error()
        .filter(error -> error.startsWith("out of memory"))
        .flatMap(error -> time("last_failure_at"));
  }

  public boolean isSuspended() {
    return flag("suspended");
  }

  public boolean wasEverRefreshed() {
    return refreshedGeneration() > 0;
  }

  public Optional<Long> rowCount() {
    return number("row_count");
  }

  public Optional<Long> rowsWaiting() {
    return number("rows_waiting");
  }

  public Optional<Long> rowsGivenUp() {
    return number("rows_given_up");
  }

  /** The first load that its lookups wait for, in words for people. */
  public Optional<String> awaitedLoad() {
    return text("awaited_load");
  }

  public Optional<Instant> dataTime() {
    return time("data_time");
  }

  public Optional<Long> lastDurationMillis() {
    return number("last_duration_ms");
  }

  /** Changes when the table is made again or redefined. */
  public String definitionMark() {
    return id() + "/" + generation();
  }

  /** Changes with the definition, and whenever a refresh commits or records a failure. */
  public String progressMark() {
    return definitionMark()
        + "/"
        + dataTime().orElse(null)
        + "/"
        + time("last_failure_at").orElse(null);
  }

  /** The failed refreshes that the warehouse has recorded. */
  public Optional<Failures> failures() {
    return number("failures")
        .filter(count -> count > 0)
        .map(count -> Failures.of(count.intValue(), time("last_failure_at").orElseThrow()))
        .map(
            failures ->
                flag("sources_changed_since_failure") ? failures.withSourcesChanged() : failures);
  }

  /** The row as the scheduler takes it, but for its sources. */
  public TableState.Builder toState() {
    Freshness freshness =
        number("freshness_ms")
            .map(Duration::ofMillis)
            .map(Freshness::of)
            .orElse(Freshness.DOWNSTREAM);
    TableState.Builder state =
        TableState.builder(name(), freshness)
            .generations(generation(), refreshedGeneration())
            .staleSince(time("stale_since").orElse(null))
            .choresAt(time("chores_at").orElse(null))
            .lastDuration(Duration.ofMillis(lastDurationMillis().orElse(0L)))
            .failures(failures().orElse(null));
    awaitedLoad().ifPresent(any -> state.awaitingLoad());
    // All the work of a logical table, its first run too, falls due as a chore.
    logical.ifPresent(any -> state.generations(1, 1));
    return isSuspended() ? state.suspended() : state;
  }

  private long refreshedGeneration() {
    return number("refreshed_generation").orElse(0L);
  }
}
