package dev.freshet.engine.window;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.aggregate.Groups;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.plan.WindowReach;
import dev.freshet.engine.state.RowOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Sums over the rows of partitions: how many rows, how many runs of peers, and the state of each
 * running aggregate. A partition's stored totals less those of its later rows stand for its earlier
 * rows, which then need not be read.
 */
final class Totals {
  private static final int PEER_RUNS = 0;

  private final Window plan;
  private final RowOrder order;
  /** The aggregate in {@link #groups} of each running call, by the call's position. */
  private final Map<Integer, Integer> aggregateOfCall = new TreeMap<>();

  private final List<AggregateCall> aggregates = new ArrayList<>();
  private final Groups groups;

  Totals(Window plan, RowOrder order) {
    this.plan = plan;
    this.order = order;
    aggregates.add(
        new AggregateCall(AggregateFunction.COUNT, AggregateCall.Quantifier.ALL, List.of()));
    for (int i = 0; i < plan.calls().size(); i++) {
      WindowCall call = plan.calls().get(i);
      if (call.aggregate().isPresent() && WindowReach.of(call) == WindowReach.LATER_ROWS) {
        aggregateOfCall.put(i, aggregates.size());
        aggregates.add(call.aggregate().get());
      }
    }
    groups =
        new Groups(
            order.types().subList(0, order.groupKeyCount()), aggregates, plan.input().types());
  }

  /** The types of a state row: the partition's keys, its row count, and the rest. */
  List<SqlType> stateTypes() {
    return groups.stateTypes();
  }

  void merge(Batch states) {
    groups.merge(states);
  }

  void add(Places places) {
    add(places, places.arranged());
  }

  void subtract(Places places) {
    add(places, places.arranged().negate());
  }

  private void add(Places places, Batch arranged) {
    int[] ids = groups.groupsOf(arranged);
    groups.countRows(ids, arranged);
    long[] runStarts = new long[ids.length];
    Arrays.setAll(runStarts, row -> places.peerStart(row, 0) == row ? arranged.weight(row) : 0);
    groups.add(PEER_RUNS, ids, arranged.leading(0).withWeights(runStarts));
    Batch rows = order.restore(arranged);
    for (int aggregate : aggregateOfCall.values()) {
      if (!aggregates.get(aggregate).function().isExtreme()) {
        groups.add(aggregate, ids, rows.select(aggregates.get(aggregate).arguments()));
      }
    }
  }

  /** A MIN or MAX gets no values but these, which follow their partitions' keys. */
  void addToExtreme(int call, Batch values) {
    groups.add(
        aggregateOfCall.get(call),
        groups.groupsOf(values),
        values.between(order.groupKeyCount(), values.width()));
  }

  /** The totals of each row's partition. */
  Batch stateOf(Batch arranged) {
    groups.groupsOf(arranged);
    return groups.stateOf(arranged);
  }

  /** A copy, as these totals are now. */
  Totals copyFor(Batch partitionKeys) {
    Totals copy = new Totals(plan, order);
    copy.merge(stateOf(partitionKeys));
    return copy;
  }

  FixedVector rows(Batch states) {
    return (FixedVector) states.column(order.groupKeyCount());
  }

  FixedVector peerRuns(Batch states) {
    return (FixedVector) groups.columnsOf(PEER_RUNS, states).column(0);
  }

  /** The state of a call's aggregate, or null if it is not a running one. */
  Batch aggregate(int call, Batch states) {
    return aggregateOfCall.containsKey(call)
        ? groups.columnsOf(aggregateOfCall.get(call), states)
        : null;
  }
}
