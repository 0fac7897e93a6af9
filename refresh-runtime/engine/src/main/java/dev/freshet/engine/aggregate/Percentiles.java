package dev.freshet.engine.aggregate;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.SortKey;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.RowOrder;
import dev.freshet.engine.state.SortedRows;
import dev.freshet.engine.state.StateTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * PERCENTILE_CONT and PERCENTILE_DISC. Each group's values are stored in order, with a marker on
 * the one that gave its result and the count of those before it. A change moves the result by no
 * more places than it has rows, so only that many are read, from the marker on.
 */
final class Percentiles implements GroupValues {
  private static final int TOTAL = 0;
  private static final int BEFORE_MARKER = 1;
  private static final int MARKER = 2;
  private static final int RESULT = 3;

  private final Run run;
  private final AggregateFunction function;
  private final int keyCount;
  private final RowOrder order;
  private final Exchange rows;
  private final RowBag stored;
  private final List<SqlType> markerTypes;
  private final StateTable markers;

  Percentiles(Run run, List<SqlType> keyTypes, AggregateCall call, Plan input) {
    this.run = run;
    function = call.function();
    keyCount = keyTypes.size();
    List<SqlType> types = new ArrayList<>(keyTypes);
    types.addAll(input.typesAt(call.arguments()));
    order =
        new RowOrder(
            types,
            IntStream.range(0, keyCount).boxed().collect(Collectors.toList()),
            List.of(new SortKey(keyCount, call.order().get(0).order())));
    rows = new Exchange(run, order.types(), keyCount);
    stored = order.newBag(run);
    markerTypes = List.of(SqlType.BIGINT, SqlType.BIGINT, SqlType.BYTEA, types.get(keyCount));
    markers = new StateTable(run, keyTypes, StateTable.ascending(keyCount), keyCount, markerTypes);
  }

  @Override
  public void accept(int worker, Batch batch) {
    Vector values = batch.column(keyCount);
    Vector fractions = batch.column(keyCount + 1);
    rows.accept(
        worker, order.arrange(batch.filter(row -> !values.isNull(row) && !fractions.isNull(row))));
  }

  @Override
  public void finish(Sink output) {
    Partition.forEach(
        run,
        List.of(rows),
        (worker, partition) -> output.accept(worker, apply(stored.sort(rows.take(partition)))));
  }

  @Override
  public Optional<Vector> results(Batch groupKeys) {
    return Optional.of(markers.get(markers.keys(groupKeys)).column(RESULT));
  }

  /** Returns the keys and the result of each changed group. */
  private Batch apply(SortedRows change) {
    int[] starts = order.groupStarts(change.rows());
    Batch groups =
        change.rows().leading(keyCount).withWeights(null).gather(starts, starts.length - 1);
    BytesVector groupKeys = markers.keys(groups);
    Batch old = run.mode() == RunMode.INCREMENT ? markers.get(groupKeys) : null;
    if (run.mode() != RunMode.QUERY) {
      stored.writer().add(change);
    }
    BatchBuilder moved = new BatchBuilder(markerTypes, groups.size());
    for (int group = 0; group < groups.size(); group++) {
      Batch changed = change.rows().slice(starts[group], starts[group + 1]);
      if (old == null || old.weight(group) == 0) {
        mark(changed, 0, weightOf(changed), moved);
      } else {
        move(old.slice(group, group + 1), changed, moved);
      }
    }
    if (run.mode() != RunMode.QUERY) {
      markers.write(groupKeys, moved.build());
    }
    return groups.beside(moved.build().select(RESULT));
  }

  private void move(Batch old, Batch changed, BatchBuilder moved) {
    long total = ((FixedVector) old.column(TOTAL)).value(0) + weightOf(changed);
    if (total == 0) {
      IntStream.range(0, markerTypes.size()).forEach(i -> moved.column(i).appendNull());
      moved.endRow(0);
      return;
    }
    BytesVector marker = (BytesVector) old.column(MARKER);
    BytesVector keys = stored.keys(changed);
    long before =
        ((FixedVector) old.column(BEFORE_MARKER)).value(0)
            + weightOf(changed.filter(row -> keys.compare(row, marker, 0) < 0));
    long wanted = (long) position(changed, total);
    KeyRange group = KeyRange.under(stored.keys(changed.slice(0, 1).leading(keyCount)).bytes(0));
    BatchBuilder nearby = new BatchBuilder(order.types(), 0);
    stored.scan(
        group.before(marker.bytes(0)),
        StateStore.Direction.BACKWARD,
        before - wanted,
        nearby::appendAll);
    long skipped = before - weightOf(nearby.build());
    stored.scan(
        group.from(marker.bytes(0)),
        StateStore.Direction.FORWARD,
        wanted + 2 - before,
        nearby::appendAll);
    mark(stored.sort(nearby.build()).rows(), skipped, total, moved);
  }

  /** Finds the result among some neighbouring rows of a group, which has others before them. */
  private void mark(Batch sorted, long skipped, long total, BatchBuilder moved) {
    double position = position(sorted, total);
    int row = 0;
    long before = skipped;
    while (before + sorted.weight(row) <= position) {
      before += sorted.weight(row++);
    }
    ((FixedBuilder) moved.column(TOTAL)).appendLong(total);
    ((FixedBuilder) moved.column(BEFORE_MARKER)).appendLong(before);
    moved.column(MARKER).append(stored.keys(sorted.slice(row, row + 1)), 0);
    Vector values = order.restore(sorted).column(keyCount);
    if (position % 1 == 0) {
      moved.column(RESULT).append(values, row);
    } else {
      double below = ((FixedVector) values).doubleValue(row);
      double above =
          ((FixedVector) values)
              .doubleValue(before + sorted.weight(row) > Math.ceil(position) ? row : row + 1);
      ((FixedBuilder) moved.column(RESULT)).appendDouble(below + position % 1 * (above - below));
    }
    moved.endRow(1);
  }

  /** Where the result lies among a group's values, from 0. Any of its rows has the fraction. */
  private double position(Batch groupRows, long total) {
    double fraction = ((FixedVector) order.restore(groupRows).column(keyCount + 1)).doubleValue(0);
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new FreshetException(
          SqlState.NUMERIC_OUT_OF_RANGE,
          "percentile value " + fraction + " is not between 0 and 1");
    }
    return function == AggregateFunction.PERCENTILE_CONT
        ? fraction * (total - 1)
        : Math.max(0, Math.ceil(fraction * total) - 1);
  }

  private static long weightOf(Batch batch) {
    return IntStream.range(0, batch.size()).mapToLong(batch::weight).sum();
  }

  @Override
  public void close() {
    rows.close();
  }
}
