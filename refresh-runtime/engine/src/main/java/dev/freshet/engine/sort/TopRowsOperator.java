package dev.freshet.engine.sort;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.RowOrder;
import dev.freshet.engine.state.SortedRows;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Keeps ORDER BY with LIMIT up to date. All input rows are stored in order, so that a deleted row's
 * place can be filled; a change reads only the first rows of the groups that it touches.
 */
public final class TopRowsOperator implements Operator {
  private final Run run;
  private final Operator input;
  private final Sort plan;
  private final RowOrder order;
  private final RowBag stored;

  public TopRowsOperator(Run run, Sort plan, Operator input) {
    this.run = run;
    this.input = input;
    this.plan = plan;
    order = new RowOrder(plan.types(), plan.groupKeys(), plan.keys());
    stored = order.newBag(run);
  }

  @Override
  public void run(Sink output) {
    try (Exchange changes = new Exchange(run, order.types(), order.groupKeyCount())) {
      input.run((worker, rows) -> changes.accept(worker, order.arrange(rows)));
      Partition.forEach(
          run,
          List.of(changes),
          (worker, partition) ->
              apply(changes, partition).forEachSlice(slice -> output.accept(worker, slice)));
    }
  }

  private Batch apply(Exchange changes, Partition partition) {
    RowBag.Writer writer = stored.writer();
    BatchBuilder difference = new BatchBuilder(order.types(), 16);
    changes.takeInChunks(
        partition,
        chunk -> {
          SortedRows change = stored.sort(chunk);
          if (writer.isEmpty()) {
            writer.add(change);
            difference.appendAll(Ranker.ofResult(plan).keep(change.rows()));
          } else {
            Batch groups = change.rows().leading(order.groupKeyCount());
            difference.appendAll(top(groups).negate());
            writer.add(change);
            difference.appendAll(top(groups));
          }
        });
    return order.restore(SortedRows.net(order.types(), difference.build()));
  }

  private Batch top(Batch groups) {
    if (plan.ranking() == Sort.Ranking.ROW_NUMBER) {
      return Ranker.ofResult(plan).keep(stored.first(groups, plan.endRank()));
    }
    // Any number of rows may tie, so read more until no group has kept all that was read of it.
    for (long depth = Math.min(plan.endRank(), Integer.MAX_VALUE) + 1; ; depth *= 4) {
      Batch kept = Ranker.ofResult(plan).keep(stored.first(groups, depth));
      int[] starts = order.groupStarts(kept);
      if (IntStream.range(1, starts.length).map(i -> starts[i] - starts[i - 1]).max().orElse(0)
          < depth) {
        return kept;
      }
    }
  }
}
