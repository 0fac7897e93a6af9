package dev.freshet.engine.aggregate;

import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.data.vector.VectorBuilder;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows of each group in order, for an aggregate that reads them all. */
final class OrderedValues implements GroupValues {
  private final Run run;
  private final AggregateCall call;
  private final int keyCount;
  private final List<SqlType> resultTypes;
  private final RowOrder order;
  private final Exchange rows;
  private final RowBag stored;

  OrderedValues(Run run, List<SqlType> keyTypes, AggregateCall call, Plan input) {
    this.run = run;
    this.call = call;
    keyCount = keyTypes.size();
    resultTypes = new ArrayList<>(keyTypes);
    resultTypes.add(call.resultType(input.types()));
    List<SqlType> types = new ArrayList<>(keyTypes);
    types.addAll(input.typesAt(call.arguments()));
    List<SortKey> sortKeys = new ArrayList<>();
    for (SortKey key : call.order()) {
      sortKeys.add(new SortKey(types.size(), key.order()));
      types.add(input.types().get(key.column()));
    }
    if (call.quantifier() == AggregateCall.Quantifier.DISTINCT) {
      // Peers are then the rows with equal arguments.
      for (int i = 0; i < call.arguments().size(); i++) {
        sortKeys.add(new SortKey(keyCount + i, SortOrder.ASC_NULLS_LAST));
      }
    }
    order =
        new RowOrder(
            types, IntStream.range(0, keyCount).boxed().collect(Collectors.toList()), sortKeys);
    rows = new Exchange(run, order.types(), keyCount);
    stored = order.newBag(run);
  }

  @Override
  public void accept(int worker, Batch batch) {
    rows.accept(worker, order.arrange(GroupFunctions.taken(call.function(), batch, keyCount)));
  }

  @Override
  public void finish(Sink output) {
    Partition.forEach(
        run,
        List.of(rows),
        (worker, partition) -> {
          SortedRows change = stored.sort(rows.take(partition));
          if (run.mode() != RunMode.QUERY) {
            stored.writer().add(change);
          }
          if (run.mode() != RunMode.INCREMENT) {
            output.accept(worker, compute(change.rows()));
          }
        });
  }

  @Override
  public Optional<Vector> results(Batch groupKeys) {
    return Optional.of(
        GroupValues.lookUp(
            resultTypes, compute(stored.first(groupKeys, Long.MAX_VALUE)), groupKeys));
  }

  /** One row for each group of the sorted rows: its keys and its result. */
  private Batch compute(Batch all) {
    boolean distinct = call.quantifier() == AggregateCall.Quantifier.DISTINCT;
    Batch sorted = distinct || call.function() == AggregateFunction.MODE ? mergePeers(all) : all;
    Batch arguments = order.restore(sorted).between(keyCount, keyCount + call.arguments().size());
    if (distinct) {
      arguments = arguments.withWeights(null);
    }
    int[] starts = order.groupStarts(sorted);
    int groupCount = starts.length - 1;
    VectorBuilder results = VectorBuilder.of(resultTypes.get(keyCount), groupCount);
    for (int group = 0; group < groupCount; group++) {
      GroupFunctions.append(
          call.function(),
          resultTypes.get(keyCount),
          arguments.slice(starts[group], starts[group + 1]),
          results);
    }
    return sorted
        .leading(keyCount)
        .withWeights(null)
        .gather(starts, groupCount)
        .beside(Batch.of(groupCount, results.build()));
  }

  /** The first of each run of peers, with the weight of them all. */
  private Batch mergePeers(Batch sorted) {
    int[] starts = order.peerStarts(sorted);
    long[] weights = new long[starts.length - 1];
    Arrays.setAll(
        weights,
        peers -> IntStream.range(starts[peers], starts[peers + 1]).mapToLong(sorted::weight).sum());
    return sorted.gather(starts, weights.length).withWeights(weights);
  }

  @Override
  public void close() {
    rows.close();
  }
}
