package dev.freshet.engine.window;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.plan.WindowReach;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.RowOrder;
import dev.freshet.engine.state.SortedRows;
import dev.freshet.engine.state.StateTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Runs a {@link Window}. The rows of one key range must fit in memory. */
public final class WindowOperator implements Operator {
  private final Run run;
  private final Window plan;
  private final Operator input;
  private final RowOrder order;
  private final RowBag stored;
  private final StateTable storedTotals;
  private final Surroundings surroundings;
  /** By the position of their calls. */
  private final Map<Integer, RunningExtreme> extremes = new TreeMap<>();

  public WindowOperator(Run run, Window plan, Operator input) {
    this.run = run;
    this.plan = plan;
    this.input = input;
    order = new RowOrder(plan.input().types(), plan.partitionKeys(), plan.order());
    stored = order.newBag(run);
    storedTotals =
        StateTable.ofGroups(run, new Totals(plan, order).stateTypes(), order.groupKeyCount());
    surroundings = new Surroundings(plan, order, stored);
    for (int i = 0; i < plan.calls().size(); i++) {
      WindowCall call = plan.calls().get(i);
      Optional<AggregateCall> extreme =
          call.aggregate().filter(aggregate -> aggregate.function().isExtreme());
      if (extreme.isPresent()
          && WindowReach.of(call) == WindowReach.LATER_ROWS
          && WindowReach.of(plan) == WindowReach.LATER_ROWS) {
        extremes.put(i, new RunningExtreme(run, plan, order, extreme.get()));
      }
    }
  }

  @Override
  public void run(Sink output) {
    try (Exchange changes = new Exchange(run, order.types(), order.groupKeyCount())) {
      input.run((worker, rows) -> changes.accept(worker, order.arrange(rows)));
      Partition.forEach(
          run,
          List.of(changes),
          (worker, partition) ->
              apply(stored.sort(changes.take(partition)))
                  .forEachSlice(slice -> output.accept(worker, slice)));
    }
  }

  private Batch apply(SortedRows change) {
    if (run.mode() == RunMode.QUERY) {
      return results(
          new Places(order, change.rows()), new Totals(plan, order), UnaryOperator.identity());
    }
    Batch old =
        run.mode() == RunMode.INCREMENT
            ? surroundings.of(change.rows())
            : change.rows().slice(0, 0);
    Places before = new Places(order, old);
    Places after =
        new Places(
            order,
            stored.sort(BatchBuilder.concat(order.types(), List.of(old, change.rows()))).rows());
    stored.writer().add(change);
    Totals earlier = new Totals(plan, order);
    if (WindowReach.of(plan) == WindowReach.LATER_ROWS) {
      updateTotals(change.rows(), before, after, earlier);
    }
    extremes.forEach(
        (call, extreme) -> {
          if (run.mode() == RunMode.INCREMENT) {
            earlier.addToExtreme(call, extreme.ofUnreadRows(change.rows(), old));
          }
          extreme.add(change.rows());
        });
    Batch added = results(after, earlier, UnaryOperator.identity());
    return old.size() == 0
        ? added
        : SortedRows.net(
            plan.types(),
            BatchBuilder.concat(
                plan.types(), List.of(added, results(before, earlier, Batch::negate))));
  }

  /**
   * Stores the partitions' new totals, and leaves those of their unread rows in {@code earlier}.
   */
  private void updateTotals(Batch change, Places before, Places after, Totals earlier) {
    int keyCount = order.groupKeyCount();
    SortedRows partitions = storedTotals.sort(change.leading(keyCount).withWeights(null), keyCount);
    Batch keys = partitions.rows().withWeights(null);
    if (run.mode() == RunMode.INCREMENT) {
      Batch found = storedTotals.get(partitions.keys());
      earlier.merge(keys.beside(found).filter(row -> found.weight(row) != 0));
      earlier.subtract(before);
    }
    Totals totals = earlier.copyFor(keys);
    totals.add(after);
    Batch states = totals.stateOf(keys);
    storedTotals.write(
        partitions.keys(),
        states.between(keyCount, states.width()).withWeights(totals.rows(states).values()));
  }

  private Batch results(Places places, Totals earlier, UnaryOperator<Batch> sign) {
    RowErrors errors = new RowErrors(places.size());
    Batch rows = new WindowResults(plan, order, places, earlier).evaluate(errors);
    return run.errors().withoutFailedRows(sign.apply(rows), errors);
  }
}
