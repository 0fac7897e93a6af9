package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.engine.run.RunMode;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a table's refreshes have cost, from which the mode Auto chooses. A large change is applied
 * in the cheaper of the ways that keep the state. Only the second large change in a row gives the
 * state up, because the next small one then has to rebuild it.
 */
final class Costs {
  static final Costs UNKNOWN = new Costs(Json.object());

  /** Below this, a refresh is mostly fixed cost: it teaches nothing, and needs no choice. */
  private static final long MIN_MEASURED_ROWS = 5_000;

  /** Until they are measured, the costs of a row relative to that of a first load. */
  private static final Map<RunMode, Double> ASSUMED =
      Map.of(RunMode.QUERY, 0.25, RunMode.FIRST_LOAD, 1.0, RunMode.INCREMENT, 2.0);

  private static final double ASSUMED_LOAD_NANOS_PER_ROW = 500;
  private static final long MIN_QUERY_NANOS_PER_ROW = 10;
  private static final String WAS_LARGE = "lastChangeWasLarge";

  /** The nanoseconds a row after which a trial of recomputing was last given up. */
  private static final String QUERY_AT_LEAST = "queryAtLeast";

  /** Nanoseconds a row by run mode, and whether the last change was large. */
  private final ObjectNode json;

  Costs(ObjectNode json) {
    this.json = json;
  }

  JsonNode toJson() {
    return json;
  }

  /** Whether recomputing without state would be quicker than applying the change. */
  boolean isLarge(Workload work) {
    return work.changedRows() >= MIN_MEASURED_ROWS
        && millis(RunMode.INCREMENT, work) > millis(RunMode.QUERY, work);
  }

  /** The last run's mode tells whether there is state. */
  RunMode choose(Workload work, RunMode lastRun) {
    if (isLarge(work) && json.path(WAS_LARGE).asBoolean()) {
      return RunMode.QUERY;
    }
    return lastRun == RunMode.QUERY
            || isLarge(work) && millis(RunMode.FIRST_LOAD, work) < millis(RunMode.INCREMENT, work)
        ? RunMode.FIRST_LOAD
        : RunMode.INCREMENT;
  }

  long millis(RunMode mode, Workload work) {
    double load = json.path(RunMode.FIRST_LOAD.name()).asDouble(ASSUMED_LOAD_NANOS_PER_ROW);
    return Math.round(
        json.path(mode.name()).asDouble(load * ASSUMED.get(mode)) * work.rows(mode) / 1e6);
  }

  /**
   * Times a recomputation, for at most half as long as an increment just took. A guess from the
   * first load can be twenty times too high, as that is mostly the writing of state.
   *
   * @param trial takes the time allowed, and gives the time taken unless that was exceeded
   */
  Costs withTrial(Workload work, Duration increment, Function<Duration, Optional<Duration>> trial) {
    long totalRows = work.rows(RunMode.QUERY);
    Duration allowed = increment.dividedBy(2);
    if (json.has(RunMode.QUERY.name())
        || Math.min(totalRows, work.changedRows()) < MIN_MEASURED_ROWS
        || allowed.toNanos() / totalRows
            < 2 * json.path(QUERY_AT_LEAST).asLong(MIN_QUERY_NANOS_PER_ROW)) {
      return this;
    }
    Optional<Duration> taken = trial.apply(allowed);
    return new Costs(
        json.deepCopy()
            .put(
                taken.isPresent() ? RunMode.QUERY.name() : QUERY_AT_LEAST,
                taken.orElse(allowed).toNanos() / totalRows));
  }

  Costs after(RunMode mode, Workload work, Duration duration) {
    ObjectNode measured = json.deepCopy();
    if (work.rows(mode) >= MIN_MEASURED_ROWS) {
      measured.put(mode.name(), duration.toNanos() / work.rows(mode));
    }
    return new Costs(measured.put(WAS_LARGE, new Costs(measured).isLarge(work)));
  }
}
