package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Expression;
import java.util.List;

/** A part of a query, and where the calls go that it may have besides scalar ones. */
final class Clause {
  private static final String AGGREGATE_ARGUMENTS = "aggregate function calls";
  private static final String WINDOW_ARGUMENTS = "window function calls";

  private final String name;

  // Each is null where its calls are not allowed.
  private final Aggregation aggregation;
  private final Windows windows;
  private final SetCalls sets;

  private Clause(String name, Aggregation aggregation, Windows windows, SetCalls sets) {
    this.sets = sets;
    this.name = name;
    this.aggregation = aggregation;
    this.windows = windows;
  }

  /** One with scalar calls only. */
  static Clause plain(String name) {
    return new Clause(name, null, null, null);
  }

  /** Also ORDER BY and DISTINCT ON. */
  static Clause selectList(Aggregation aggregation, Windows windows, SetCalls sets) {
    return new Clause("SELECT", aggregation, windows, sets);
  }

  static Clause groupBy(SetCalls sets) {
    return new Clause("GROUP BY", null, null, sets);
  }

  static Clause aggregateArguments() {
    return plain(AGGREGATE_ARGUMENTS);
  }

  Clause windowArguments() {
    return overGroups(WINDOW_ARGUMENTS);
  }

  /** Another part of the same query, which may have aggregates too. */
  Clause overGroups(String otherName) {
    return new Clause(otherName, aggregation, null, null);
  }

  /** The calls are what an error says is not allowed. */
  Aggregation aggregation(String calls) {
    if (aggregation == null) {
      throw new FreshetException(
          SqlState.GROUPING_ERROR,
          AGGREGATE_ARGUMENTS.equals(name)
              ? name + " cannot be nested"
              : calls + " are not allowed in " + name);
    }
    return aggregation;
  }

  SetCalls sets() {
    if (sets == null) {
      throw SetCalls.notAllowedIn(name);
    }
    return sets;
  }

  /** Whether a value that was bound in this clause has a set-returning call. */
  boolean returnsSet(Expression value) {
    return sets != null && sets.occurIn(List.of(value));
  }

  Windows windows() {
    if (AGGREGATE_ARGUMENTS.equals(name)) {
      throw new FreshetException(
          SqlState.GROUPING_ERROR, name + " cannot contain " + WINDOW_ARGUMENTS);
    }
    if (windows == null) {
      throw new FreshetException(
          SqlState.WINDOWING_ERROR,
          WINDOW_ARGUMENTS.equals(name)
              ? name + " cannot be nested"
              : "window functions are not allowed in " + name);
    }
    return windows;
  }
}
