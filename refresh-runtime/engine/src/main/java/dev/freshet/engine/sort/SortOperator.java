package dev.freshet.engine.sort;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.engine.exchange.Chunker;
import dev.freshet.engine.exchange.Holdings;
import dev.freshet.engine.plan.Sort;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.RowOrder;
import dev.freshet.engine.state.SortedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Sorts a query's rows: workers sort chunks into runs, which may spill, and one thread merges. */
public final class SortOperator implements Operator {
  private final Run run;
  private final Operator input;
  private final Sort plan;
  private final RowOrder order;
  private final KeyCodec codec;

  public SortOperator(Run run, Sort plan, Operator input) {
    this.run = run;
    this.input = input;
    this.plan = plan;
    order = new RowOrder(plan.types(), plan.groupKeys(), plan.keys());
    codec = order.codec();
  }

  @Override
  public void run(Sink output) {
    List<RunWriter> writers = new ArrayList<>();
    for (int worker = 0; worker < run.workers(); worker++) {
      writers.add(new RunWriter());
    }
    try {
      input.run((worker, rows) -> writers.get(worker).chunker.add(order.arrange(rows)));
      run.inParallel(writers.size(), (worker, index) -> writers.get(index).chunker.flush());
      RunMerger merger = new RunMerger(codec);
      writers.forEach(writer -> writer.runs.forEach(merger::add));
      Ranker ranker = Ranker.ofResult(plan);
      while (merger.hasNext() && !ranker.isDone()) {
        run.checkRunning();
        output.accept(0, order.restore(ranker.keep(merger.next())));
      }
    } finally {
      writers.forEach(writer -> writer.holdings.close());
    }
  }

  /** One worker's sorted runs. A run is pieces of encoded rows with their weights. */
  private final class RunWriter {
    private final Holdings holdings = new Holdings(run.resources());
    private final Chunker chunker =
        new Chunker(order.types(), run.resources().chunkBytes(), this::writeRun);
    private final List<List<Supplier<Batch>>> runs = new ArrayList<>();

    private void writeRun(Batch chunk) {
      Batch sorted = SortedRows.net(codec.encode(chunk), chunk).rows();
      List<Supplier<Batch>> pieces = new ArrayList<>();
      Ranker.ofCandidates(plan)
          .keep(sorted)
          .forEachSlice(slice -> pieces.add(putAside(slice.withColumns(codec.encode(slice)))));
      runs.add(pieces);
    }

    private Supplier<Batch> putAside(Batch piece) {
      return holdings.tryHold(piece) ? () -> piece : holdings.spill(List.of(SqlType.BYTEA), piece);
    }
  }
}
