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
import dev.freshet.engine.state.SortedRows;
import java.util.List;

/**
 * Keeps ORDER BY with LIMIT up to date. All input rows are stored in order, so that a deleted row's
 * place can be filled; a change reads only the first rows of the groups that it touches.
 */
public final class TopRowsOperator implements Operator {
  private final Run run;
  private final Operator input;
  private final SortLayout layout;
  private final RowBag stored;

  public TopRowsOperator(Run run, Sort plan, Operator input) {
    this.run = run;
    this.input = input;
    layout = new SortLayout(plan);
    stored = new RowBag(run, layout.types(), layout.orders(), layout.groupKeyCount());
  }

  @Override
  public void run(Sink output) {
    try (Exchange changes = new Exchange(run, layout.types(), layout.groupKeyCount())) {
      input.run((worker, rows) -> changes.accept(worker, layout.columns().arrange(rows)));
      Partition.forEach(
          run,
          List.of(changes),
          (worker, partition) ->
              apply(changes, partition).forEachSlice(slice -> output.accept(worker, slice)));
    }
  }

  private Batch apply(Exchange changes, Partition partition) {
    RowBag.Writer writer = stored.writer();
    BatchBuilder difference = new BatchBuilder(layout.types(), 16);
    changes.takeInChunks(
        partition,
        chunk -> {
          SortedRows change = stored.sort(chunk);
          if (writer.isEmpty()) {
            writer.add(change);
            difference.appendAll(layout.resultRanker().keep(change.rows()));
          } else {
            Batch groups = change.rows().leading(layout.groupKeyCount());
            difference.appendAll(top(groups).negate());
            writer.add(change);
            difference.appendAll(top(groups));
          }
        });
    return layout.columns().restore(SortedRows.net(layout.types(), difference.build()));
  }

  private Batch top(Batch groups) {
    return layout.resultRanker().keep(stored.first(groups, layout.depth()));
  }
}
