package dev.freshet.engine.sort;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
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
  private static final long SMALL_CHUNK_BYTES = 2 << 20;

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
      input.run((worker, rows) -> writers.get(worker).add(order.arrange(rows)));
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

  /** With a small limit, small chunks soon give a cutoff that spares most rows the sort. */
  private long chunkBytes() {
    boolean small = plan.groupKeys().isEmpty() && plan.endRank() <= Batch.TARGET_ROWS;
    return Math.min(run.resources().chunkBytes(), small ? SMALL_CHUNK_BYTES : Long.MAX_VALUE);
  }

  /** One worker's sorted runs. A run is pieces of encoded rows with their weights. */
  private final class RunWriter {
    private final Holdings holdings = new Holdings(run.resources());
    private final Chunker chunker = new Chunker(order.types(), chunkBytes(), this::writeRun);
    private final List<List<Supplier<Batch>>> runs = new ArrayList<>();

    /** The sort key past which no row can be in the result, once that is known. */
    private BytesVector cutoff;

    void add(Batch rows) {
      if (cutoff == null) {
        chunker.add(rows);
      } else {
        BytesVector keys = codec.encode(rows.leading(order.peerKeyCount()));
        chunker.add(rows.filter(row -> keys.compare(row, cutoff, 0) <= 0));
      }
    }

    private void writeRun(Batch chunk) {
      Batch sorted = SortedRows.net(codec.encode(chunk), chunk).rows();
      List<Supplier<Batch>> pieces = new ArrayList<>();
      Ranker ranker = Ranker.ofCandidates(plan);
      Batch kept = ranker.keep(sorted);
      if (ranker.isDone() && kept.size() > 0) {
        cutoff =
            codec.encode(kept.slice(kept.size() - 1, kept.size()).leading(order.peerKeyCount()));
      }
      kept.forEachSlice(slice -> pieces.add(putAside(slice.withColumns(codec.encode(slice)))));
      runs.add(pieces);
    }

    private Supplier<Batch> putAside(Batch piece) {
      return holdings.tryHold(piece) ? () -> piece : holdings.spill(List.of(SqlType.BYTEA), piece);
    }
  }
}
