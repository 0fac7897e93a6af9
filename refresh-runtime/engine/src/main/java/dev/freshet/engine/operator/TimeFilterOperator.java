package dev.freshet.engine.operator;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.plan.TimeCondition;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.StateTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;

/**
 * Keeps a {@link TimeCondition} up to date. All rows are stored in the order of their value, beside
 * the bound of the last run, so only those between that bound and the new one are read. The clock
 * may move either way.
 */
final class TimeFilterOperator implements Operator {
  private final Run run;
  private final TimeCondition condition;
  private final Operator input;
  private final List<SqlType> types;
  private final KeyCodec codec;
  private final RowBag rows;
  private final StateTable lastBound;

  /** The input's rows are the condition's value and then the row itself, which alone is output. */
  TimeFilterOperator(Run run, TimeCondition condition, List<SqlType> types, Operator input) {
    this.run = run;
    this.condition = condition;
    this.input = input;
    this.types = types;
    codec = new KeyCodec(types.subList(0, 1));
    rows = new RowBag(run, types, StateTable.ascending(types.size()), 0);
    lastBound = new StateTable(run, List.of(), List.of(), 0, codec.types());
  }

  @Override
  public void run(Sink output) {
    Batch bound =
        comparable(Batch.of(1, Constants.evaluate(condition.bound(), run.context()).value()));
    BytesVector key = lastBound.sort(bound, 0).keys();
    if (run.mode() == RunMode.INCREMENT) {
      moveBound(lastBound.get(key), bound, output);
    }
    lastBound.write(key, bound);
    try (Exchange changes = new Exchange(run, types, 0)) {
      input.run(
          (worker, batch) -> {
            Batch change = comparable(batch).filter(row -> !batch.column(0).isNull(row));
            changes.accept(worker, change);
            emit(change, passes(change, bound), worker, output);
          });
      Partition.forEach(
          run,
          List.of(changes),
          (worker, partition) -> {
            RowBag.Writer writer = rows.writer();
            changes.takeInChunks(partition, chunk -> writer.add(rows.sort(chunk)));
          });
    }
  }

  private void moveBound(Batch before, Batch after, Sink output) {
    Consumer<Batch> crossing =
        stored -> {
          IntUnaryOperator was = passes(stored, before);
          IntUnaryOperator is = passes(stored, after);
          emit(stored, row -> is.applyAsInt(row) - was.applyAsInt(row), 0, output);
        };
    byte[] from = rows.keys(before).bytes(0);
    byte[] to = rows.keys(after).bytes(0);
    int comparison = Arrays.compareUnsigned(from, to);
    if (comparison != 0 && (before.column(0).isNull(0) || after.column(0).isNull(0))) {
      rows.scanAll(crossing);
    } else if (comparison != 0) {
      KeyRange between = comparison < 0 ? KeyRange.spanning(from, to) : KeyRange.spanning(to, from);
      rows.scan(between, StateStore.Direction.FORWARD, Long.MAX_VALUE, crossing);
    }
  }

  /** Gives 1 for each row that passes under the bound, and 0 for the others. */
  private IntUnaryOperator passes(Batch batch, Batch bound) {
    if (bound.column(0).isNull(0)) {
      return row -> 0;
    }
    BytesVector values = codec.encode(batch.leading(1));
    BytesVector limit = codec.encode(bound);
    return row -> condition.accepts(values.compare(row, limit, 0)) ? 1 : 0;
  }

  private static void emit(Batch batch, IntUnaryOperator factor, int worker, Sink output) {
    long[] weights = new long[batch.size()];
    Arrays.setAll(weights, row -> batch.weight(row) * factor.applyAsInt(row));
    output.accept(
        worker,
        batch.between(1, batch.width()).withWeights(weights).filter(row -> weights[row] != 0));
  }

  private Batch comparable(Batch batch) {
    return batch
        .withColumns(Comparables.of(types.get(0), batch.column(0)))
        .beside(batch.between(1, batch.width()));
  }
}
