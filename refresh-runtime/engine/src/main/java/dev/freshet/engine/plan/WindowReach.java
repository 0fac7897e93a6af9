package dev.freshet.engine.plan;

import java.util.Comparator;
import java.util.List;

/** How much of its partition a refresh reads around a changed row. Later constants read more. */
public enum WindowReach {
  /** A fixed number of rows on each side. */
  NEIGHBOURS,
  /** Those, and all later rows: the calls run from the partition's start, so they change too. */
  LATER_ROWS,
  WHOLE_PARTITION;

  /** Past this many, one pass over the partition is likely to be cheaper. */
  private static final int MAX_NEIGHBOURS = 10_000;

  public static WindowReach of(Window window) {
    return neighbours(window) > MAX_NEIGHBOURS
        ? WHOLE_PARTITION
        : window.calls().stream()
            .map(WindowReach::of)
            .max(Comparator.naturalOrder())
            .orElse(NEIGHBOURS);
  }

  public static WindowReach of(WindowCall call) {
    if (call.start().kind() == FrameBound.Kind.ROWS && call.end().kind() == FrameBound.Kind.ROWS) {
      return NEIGHBOURS;
    }
    switch (call.function()) {
      case ROW_NUMBER:
      case RANK:
      case DENSE_RANK:
        return LATER_ROWS;
      case AGGREGATE:
        boolean endsNearby =
            call.end().kind() == FrameBound.Kind.ROWS
                || call.end().kind() == FrameBound.Kind.PEERS && call.end().amount() == 0;
        return endsNearby
                && call.start().kind() == FrameBound.Kind.UNBOUNDED
                && call.aggregate().orElseThrow().function().upkeep()
                    == AggregateFunction.Upkeep.ADDITIVE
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
}
