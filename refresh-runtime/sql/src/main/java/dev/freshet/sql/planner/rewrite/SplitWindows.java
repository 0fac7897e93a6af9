package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.plan.WindowReach;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.WindowMeasure;
import dev.freshet.sql.planner.relation.Windowing;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A window is refreshed as its most demanding call needs. Calls bounded by value would make the
 * others reread whole partitions, so they get a node of their own. Only those that take peers
 * together move, because two nodes need not agree on the order of tied rows.
 */
final class SplitWindows {
  private SplitWindows() {}

  static Relation apply(Relation relation) {
    Relation rewritten = relation.mapInputs(SplitWindows::apply);
    if (!(rewritten instanceof Windowing)) {
      return rewritten;
    }
    Windowing window = (Windowing) rewritten;
    Map<ColumnReference, WindowMeasure> byValue = new LinkedHashMap<>(window.measures());
    byValue
        .values()
        .removeIf(
            measure ->
                WindowReach.of(measure.call()) != WindowReach.NEARBY_VALUES
                    || !ignoresTies(measure.call()));
    Map<ColumnReference, WindowMeasure> others = new LinkedHashMap<>(window.measures());
    others.keySet().removeAll(byValue.keySet());
    if (byValue.isEmpty() || others.isEmpty()) {
      return window;
    }
    Relation below = new Windowing(window.input(), window.partitionKeys(), window.order(), byValue);
    return new Windowing(below, window.partitionKeys(), window.order(), others);
  }

  private static boolean ignoresTies(WindowCall call) {
    return call.aggregate()
        .filter(aggregate -> aggregate.function().upkeep() != AggregateFunction.Upkeep.WHOLE_GROUP)
        .isPresent();
  }
}
