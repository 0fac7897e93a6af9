package dev.freshet.engine.aggregate;

import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.SortedRows;
import dev.freshet.engine.state.StateTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The distinct values of one aggregate's argument in each group. It tells a DISTINCT aggregate when
 * a value first appears or last goes, and tells MIN and MAX what is left after a delete. Its rows
 * are a group's keys and then the value.
 */
final class DistinctValues implements GroupValues {
  private final Run run;
  private final List<SqlType> types;
  private final int keyCount;
  private final AggregateFunction function;

  /** Null unless the values are kept as ranks. */
  private final Ranks ranks;

  private final Exchange rows;
  private final RowBag stored;

  DistinctValues(Run run, List<SqlType> keyTypes, SqlType valueType, AggregateFunction function) {
    this.run = run;
    this.function = function;
    keyCount = keyTypes.size();
    types = new ArrayList<>(keyTypes);
    ranks = function.isExtreme() && Ranks.areNeeded(valueType) ? new Ranks(valueType) : null;
    types.add(ranks == null ? valueType : SqlType.BYTEA);
    List<SortOrder> orders = new ArrayList<>(StateTable.ascending(keyCount));
    orders.add(
        function == AggregateFunction.MAX ? SortOrder.DESC_NULLS_LAST : SortOrder.ASC_NULLS_LAST);
    // Only a stored extreme needs a group's values side by side; else one group can use all
    // workers.
    int rangeKeyCount =
        run.mode() != RunMode.QUERY && function.isExtreme() ? keyCount : types.size();
    rows = new Exchange(run, types, rangeKeyCount);
    stored = new RowBag(run, types, orders, rangeKeyCount);
  }

  @Override
  public void accept(int worker, Batch batch) {
    Vector values = keptForm(batch.column(keyCount));
    Batch comparable = batch.leading(keyCount).beside(Batch.of(batch.size(), values));
    rows.accept(worker, comparable.filter(row -> !values.isNull(row)));
  }

  /** An extreme must be given back as it came. Other aggregates tell only unequal values apart. */
  private Vector keptForm(Vector values) {
    if (ranks != null) {
      return ranks.of(values);
    }
    return function.isExtreme() ? values : Comparables.of(types.get(keyCount), values);
  }

  private Batch withGivenValues(Batch kept) {
    return ranks == null
        ? kept
        : kept.leading(keyCount).beside(Batch.of(kept.size(), ranks.values(kept.column(keyCount))));
  }

  /** Outputs each value that has appeared with the weight 1, and each that has gone with -1. */
  @Override
  public void finish(Sink output) {
    Partition.forEach(
        run,
        List.of(rows),
        (worker, partition) -> {
          if (run.mode() == RunMode.QUERY) {
            KeyTable distinct = new KeyTable(types, 0);
            rows.takeInChunks(partition, distinct::insert);
            distinct.keys().forEachSlice(slice -> output.accept(worker, slice));
          } else {
            RowBag.Writer writer = stored.writer();
            rows.takeInChunks(
                partition,
                chunk ->
                    withGivenValues(store(chunk, writer))
                        .forEachSlice(slice -> output.accept(worker, slice)));
          }
        });
  }

  private Batch store(Batch chunk, RowBag.Writer writer) {
    SortedRows change = stored.sort(chunk);
    long[] before = writer.add(change);
    long[] weights = new long[before.length];
    for (int row = 0; row < change.rows().size(); row++) {
      boolean gone = before[row] + change.rows().weight(row) == 0;
      weights[row] = before[row] == 0 ? 1 : gone ? -1 : 0;
    }
    return change.rows().withWeights(weights).filter(row -> weights[row] != 0);
  }

  /** The least value of each group (for MAX, the greatest), or null if it has none. */
  @Override
  public Optional<Vector> results(Batch groupKeys) {
    return function.isExtreme()
        ? Optional.of(GroupValues.lookUp(types, stored.first(groupKeys, 1), groupKeys))
            .map(kept -> ranks == null ? kept : ranks.values(kept))
        : Optional.empty();
  }

  @Override
  public void close() {
    rows.close();
  }
}
