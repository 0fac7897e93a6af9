package dev.freshet.engine.join;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Runs a join. A query whose smaller input fits in memory streams the other past it; every other
 * case goes a partition at a time.
 */
public final class JoinOperator implements Operator {
  private final Run run;
  private final Matcher matcher;
  private final Input smaller;
  private final Input larger;

  /**
   * The estimates only choose which input to hash. Output rows that cancel in the used columns may
   * be left out.
   */
  public JoinOperator(
      Run run,
      Join join,
      BitSet used,
      Operator left,
      Operator right,
      ToLongFunction<Plan> estimatedRows) {
    this.run = run;
    matcher = new Matcher(run, join);
    Input leftInput = new Input(left, JoinSide.left(run, join, used));
    Input rightInput = new Input(right, JoinSide.right(run, join, used));
    boolean leftIsSmaller =
        estimatedRows.applyAsLong(join.left()) < estimatedRows.applyAsLong(join.right());
    smaller = leftIsSmaller ? leftInput : rightInput;
    larger = leftIsSmaller ? rightInput : leftInput;
  }

  @Override
  public void run(Sink output) {
    try (Exchange smallerRows = smaller.rows;
        Exchange largerRows = larger.rows) {
      smaller.run(smallerRows, output);
      if (run.mode() == RunMode.QUERY && !smallerRows.hasSpilled()) {
        JoinTable table = new JoinTable(smaller.side, smallerRows.takeAll());
        larger.run((worker, rows) -> probe(table, larger.side, rows, on(output, worker)), output);
        smaller.side.emitAlone(table.rows(), table.matches(), on(output, 0));
        return;
      }
      larger.run(largerRows, output);
      Partition.forEach(
          run,
          List.of(smallerRows, largerRows),
          (worker, partition) -> joinPartition(partition, on(output, worker)));
    }
  }

  private void joinPartition(Partition partition, Consumer<Batch> output) {
    Input held = smaller.rows.rows(partition) <= larger.rows.rows(partition) ? smaller : larger;
    Input streamed = held == smaller ? larger : smaller;
    Batch heldRows = held.rows.take(partition);
    if (run.mode() == RunMode.QUERY) {
      JoinTable table = new JoinTable(held.side, heldRows);
      streamed.rows.takeInChunks(partition, rows -> probe(table, streamed.side, rows, output));
      held.side.emitAlone(heldRows, table.matches(), output);
    } else {
      new StoredJoin(run, matcher, output)
          .apply(
              held.side,
              heldRows,
              streamed.side,
              consumer -> streamed.rows.takeInChunks(partition, consumer));
    }
  }

  private void probe(JoinTable table, JoinSide side, Batch rows, Consumer<Batch> output) {
    long[] matches = new long[side.countsMatches() ? rows.size() : 0];
    matcher.match(table, side, rows, matches, output);
    side.emitAlone(rows, matches, output);
  }

  private static Consumer<Batch> on(Sink sink, int worker) {
    return batch -> sink.accept(worker, batch);
  }

  private final class Input {
    private final Operator operator;
    private final JoinSide side;
    private final Exchange rows;

    Input(Operator operator, JoinSide side) {
      this.operator = operator;
      this.side = side;
      this.rows = new Exchange(run, side.types(), side.keyCount());
    }

    void run(Sink admitted, Sink output) {
      operator.run(
          (worker, batch) -> admitted.accept(worker, side.admit(batch, on(output, worker))));
    }
  }
}
