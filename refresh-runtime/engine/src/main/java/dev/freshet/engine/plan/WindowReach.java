package dev.freshet.engine.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** How much of its partition a refresh reads around a changed row. */
public enum WindowReach {
  /** A fixed number of rows on each side. */
  NEIGHBOURS,
  /** Those, and all later rows: the calls run from the partition's start, so they change too. */
  LATER_ROWS,
  /** The rows whose order keys are near enough, for frames that are bounded by value. */
  NEARBY_VALUES,
  WHOLE_PARTITION;

  /** Past this many, one pass over the partition is likely to be cheaper. */
  private static final int MAX_NEIGHBOURS = 10_000;

  public static WindowReach of(Window window) {
    Set<WindowReach> reaches =
        window.calls().stream().map(WindowReach::of).collect(Collectors.toSet());
    boolean mixed = reaches.size() > 1 && reaches.contains(NEARBY_VALUES);
    return mixed || neighbours(window) > MAX_NEIGHBOURS
        ? WHOLE_PARTITION
        : reaches.stream().max(Comparator.naturalOrder()).orElse(NEIGHBOURS);
  }

  public static WindowReach of(WindowCall call) {
    boolean lastValue = call.function() == WindowFunction.NTH_VALUE && call.number() < 0;
    boolean fromStart =
        call.start().kind() == FrameBound.Kind.UNBOUNDED && call.exclusion() == Exclusion.NO_OTHERS;
    boolean endsByRows = call.end().kind() == FrameBound.Kind.ROWS;
    if (endsByRows && (call.start().kind() == FrameBound.Kind.ROWS || lastValue && fromStart)) {
      return NEIGHBOURS;
    }
    if (isByValue(call.start()) && isByValue(call.end())
        || lastValue && fromStart && isOwnPeers(call.end())) {
      return NEARBY_VALUES;
    }
    boolean running = fromStart && (endsByRows || isOwnPeers(call.end()));
    switch (call.function()) {
      case ROW_NUMBER:
      case RANK:
      case DENSE_RANK:
        return LATER_ROWS;
      case NTH_VALUE:
        return running ? LATER_ROWS : WHOLE_PARTITION;
      case AGGREGATE:
        AggregateFunction.Upkeep upkeep = call.aggregate().orElseThrow().function().upkeep();
        return running
                && (upkeep == AggregateFunction.Upkeep.ADDITIVE
                    || upkeep == AggregateFunction.Upkeep.EXTREME)
            ? LATER_ROWS
            : WHOLE_PARTITION;
      default:
        return WHOLE_PARTITION;
    }
  }

  /** The rows on each side that hold all the frames of every row whose frames hold a given one. */
  public static long neighbours(Window window) {
    long before = 0;
    long after = 0;
    for (WindowCall call : window.calls()) {
      for (FrameBound bound : List.of(call.start(), call.end())) {
        long rows = bound.kind() == FrameBound.Kind.ROWS ? bound.amount() : 0;
        before = Math.max(before, -rows);
        after = Math.max(after, rows);
      }
    }
    return before + after;
  }

  /**
   * How many of a partition's first rows the calls that run from its start pick their value from.
   */
  public static int firstRows(Window window) {
    return window.calls().stream()
        .filter(call -> call.function() == WindowFunction.NTH_VALUE && of(call) == LATER_ROWS)
        .mapToInt(WindowCall::number)
        .max()
        .orElse(0);
  }

  private static boolean isByValue(FrameBound bound) {
    return bound.kind() == FrameBound.Kind.VALUE || isOwnPeers(bound);
  }

  private static boolean isOwnPeers(FrameBound bound) {
    return bound.kind() == FrameBound.Kind.PEERS && bound.amount() == 0;
  }
}
