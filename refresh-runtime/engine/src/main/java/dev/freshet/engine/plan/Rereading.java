package dev.freshet.engine.plan;

import java.util.Optional;

/** Says where an increment reads more than the change calls for, for EXPLAIN. */
public final class Rereading {
  private Rereading() {}

  /** What this node itself rereads, if anything. */
  public static Optional<String> of(Plan node) {
    if (node instanceof Recursion) {
      return Optional.of("recomputed whenever its sources change");
    }
    if (node instanceof Window && WindowReach.of((Window) node) == WindowReach.WHOLE_PARTITION) {
      return Optional.of("rereads each changed partition");
    }
    if (node instanceof Join
        && ((Join) node).keys().isEmpty()
        && Inequality.of((Join) node).isEmpty()
        && Overlap.of((Join) node).isEmpty()) {
      return Optional.of("pairs each changed row with the whole other side");
    }
    if (node instanceof Sort
        && ((Sort) node).limit() == Sort.NO_LIMIT
        && ((Sort) node).offset() > 0) {
      return Optional.of("rereads all its rows");
    }
    boolean wholeGroups =
        node instanceof Aggregate
            && ((Aggregate) node)
                .calls().stream()
                    .anyMatch(
                        call -> call.function().upkeep() == AggregateFunction.Upkeep.WHOLE_GROUP);
    return wholeGroups ? Optional.of("rereads each changed group") : Optional.empty();
  }
}
