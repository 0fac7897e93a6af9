package dev.freshet.engine.operator;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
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

/**
 * Keeps a {@link TimeCondition} up to date. All rows are stored in the order of their value, beside
 * the bound of the last run, so only those between that bound and the new one are read. The clock
 * may move either way.
 */
final class TimeConditionOperator implements Operator {
  /** What the condition does to a row. */
  enum Effect {
    FILTER,
    /** Its value becomes a further column. */
    MARK
  }

  private final Run run;
  private final Effect effect;
  private final TimeCondition condition;
  private final Operator input;
  private final List<SqlType> types;
  private final KeyCodec codec;
  private final RowBag rows;
  private final StateTable lastBound;

  /** The input's rows are the condition's value and then the row itself, which alone is output. */
  TimeConditionOperator(
      Run run, TimeCondition condition, Effect effect, List<SqlType> types, Operator input) {
    this.effect = effect;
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
            Batch change = comparable(batch);
            changes.accept(worker, change.filter(row -> !batch.column(0).isNull(row)));
            output.accept(worker, result(change, bound));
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
          FixedVector was = truths(stored, before);
          FixedVector is = truths(stored, after);
          Batch crossed =
              stored.filter(
                  row -> was.value(row) != is.value(row) || was.isNull(row) != is.isNull(row));
          output.accept(0, result(crossed, before).negate());
          output.accept(0, result(crossed, after));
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

  /** The condition's value for each row under a bound. A null is over a zero. */
  private FixedVector truths(Batch batch, Batch bound) {
    BytesVector values = codec.encode(batch.leading(1));
    BytesVector limit = codec.encode(bound);
    long[] truths = new long[batch.size()];
    boolean[] nulls = new boolean[batch.size()];
    for (int row = 0; row < truths.length; row++) {
      nulls[row] = bound.column(0).isNull(0) || batch.column(0).isNull(row);
      truths[row] = !nulls[row] && condition.accepts(values.compare(row, limit, 0)) ? 1 : 0;
    }
    return new FixedVector(truths.length, truths, nulls);
  }

  private Batch result(Batch batch, Batch bound) {
    FixedVector truths = truths(batch, bound);
    Batch own = batch.between(1, batch.width());
    return effect == Effect.MARK
        ? own.beside(Batch.of(batch.size(), truths))
        : own.filter(row -> truths.value(row) != 0);
  }

  private Batch comparable(Batch batch) {
    return batch
        .withColumns(Comparables.of(types.get(0), batch.column(0)))
        .beside(batch.between(1, batch.width()));
  }
}
