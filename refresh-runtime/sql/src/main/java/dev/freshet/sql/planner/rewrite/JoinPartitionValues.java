package dev.freshet.sql.planner.rewrite;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.Exclusion;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.plan.WindowFunction;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.LookupJoin;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.WindowMeasure;
import dev.freshet.sql.planner.relation.Windowing;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Computes a value that a whole partition shares once, and joins it to the rows. A window would
 * reread a changed partition even if the value stayed; the join does so only when it changes.
 */
final class JoinPartitionValues {
  /** The input is computed twice, so it must be small; that also keeps nesting from compounding. */
  private static final int MAX_INPUT_NODES = 30;

  /** The aggregates that often survive a change. With any other, every row changes anyway. */
  private static final Set<AggregateFunction> STEADY =
      Set.of(AggregateFunction.COUNT, AggregateFunction.MIN, AggregateFunction.MAX);

  private final ColumnIds ids;

  JoinPartitionValues(ColumnIds ids) {
    this.ids = ids;
  }

  Relation apply(Relation relation) {
    Relation rewritten = relation.mapInputs(this::apply);
    if (!(rewritten instanceof Windowing)
        || rewritten.input().size() > MAX_INPUT_NODES
        || !LookupJoin.outsideIn(rewritten).isEmpty()) {
      return rewritten;
    }
    Windowing window = (Windowing) rewritten;
    List<WindowCall> calls = Expressions.map(window.measures().values(), WindowMeasure::call);
    if (calls.stream().anyMatch(call -> call.exclusion() != Exclusion.NO_OTHERS)) {
      return window;
    }
    if (calls.stream().allMatch(JoinPartitionValues::isSteadyAggregate)) {
      return join(window, window.input());
    }
    Map<ColumnReference, SortOrder> order = new LinkedHashMap<>(window.order());
    if (calls.stream().allMatch(JoinPartitionValues::isLastValue)) {
      order.replaceAll((column, direction) -> reversed(direction));
    } else if (!calls.stream().allMatch(JoinPartitionValues::isFirstValue)) {
      return window;
    }
    return join(
        window,
        Ordering.top(window.input(), window.partitionKeys(), order, Sort.Ranking.ROW_NUMBER, 1));
  }

  private static boolean isSteadyAggregate(WindowCall call) {
    return isUnbounded(call.start())
        && isUnbounded(call.end())
        && call.aggregate().filter(aggregate -> STEADY.contains(aggregate.function())).isPresent();
  }

  private static boolean isFirstValue(WindowCall call) {
    return call.function() == WindowFunction.NTH_VALUE
        && call.number() == 1
        && isUnbounded(call.start())
        && reachesCurrentRow(call.end());
  }

  private static boolean isLastValue(WindowCall call) {
    return call.function() == WindowFunction.NTH_VALUE
        && call.number() == -1
        && isUnbounded(call.end())
        && reachesCurrentRow(call.start());
  }

  private static boolean isUnbounded(FrameBound bound) {
    return bound.kind() == FrameBound.Kind.UNBOUNDED;
  }

  private static boolean reachesCurrentRow(FrameBound bound) {
    return bound.kind() != FrameBound.Kind.VALUE && bound.amount() == 0;
  }

  private static SortOrder reversed(SortOrder order) {
    return Arrays.stream(SortOrder.values())
        .filter(
            other ->
                other.isDescending() != order.isDescending()
                    && other.putsNullsFirst() != order.putsNullsFirst())
        .findAny()
        .orElseThrow();
  }

  /** Aggregates some of the window's rows by partition. The value of a sole row is its least. */
  private Relation join(Windowing window, Relation rows) {
    Map<ColumnReference, Expression> copies = new LinkedHashMap<>();
    Function<Expression, ColumnReference> copy =
        value -> {
          ColumnReference column = ids.fresh(value.type());
          copies.put(column, value);
          return column;
        };
    List<ColumnReference> keys = Expressions.map(window.partitionKeys(), copy);
    Map<ColumnReference, Measure> measures = new LinkedHashMap<>();
    window
        .measures()
        .forEach(
            (column, measure) ->
                measures.put(
                    column,
                    Measure.of(
                        measure
                            .call()
                            .aggregate()
                            .map(AggregateCall::function)
                            .orElse(AggregateFunction.MIN),
                        measure.operands().stream().map(copy).toArray(ColumnReference[]::new))));
    return JoinedPair.of(
        JoinType.INNER,
        window.input(),
        new Grouping(Extension.of(rows, copies), keys, measures),
        Expressions.map(keys, (ColumnReference key) -> Conditions.same(copies.get(key), key)));
  }
}
