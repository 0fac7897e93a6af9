package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.exchange.Exchange;
import dev.freshet.engine.exchange.Partition;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.plan.Aggregate;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.run.Operator;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import dev.freshet.engine.run.Sink;
import dev.freshet.engine.state.SortedRows;
import dev.freshet.engine.state.StateTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Runs an {@link Aggregate}. */
public final class AggregateOperator implements Operator {
  private final Run run;
  private final KeptAggregate kept;
  private final Aggregate plan;
  private final Operator input;
  private final List<SqlType> keyTypes;
  private final int[] keyColumns;
  private final int[][] argumentColumns;
  private final Groups[] partials;
  private final Exchange partialStates;
  private final StateTable stored;
  /** For the calls, by position, whose arguments do not go straight to their accumulators. */
  private final Map<Integer, GroupValues> groupValues = new TreeMap<>();

  public AggregateOperator(Run run, Aggregate asked, Operator input) {
    this.run = run;
    kept = new KeptAggregate(asked, run.mode());
    plan = kept.plan();
    this.input = input;
    keyTypes = plan.input().typesAt(plan.keys());
    keyColumns = toArray(plan.keys());
    argumentColumns =
        plan.calls().stream().map(call -> toArray(call.columns())).toArray(int[][]::new);
    partials = new Groups[run.workers()];
    Arrays.setAll(partials, worker -> newGroups());
    List<SqlType> stateTypes = partials[0].stateTypes();
    int keyCount = keyTypes.size();
    partialStates = new Exchange(run, stateTypes, keyCount);
    stored = StateTable.ofGroups(run, stateTypes, keyCount);
    for (int i = 0; i < argumentColumns.length; i++) {
      AggregateCall call = plan.calls().get(i);
      if (call.function().upkeep() == AggregateFunction.Upkeep.MARKED) {
        groupValues.put(i, new Percentiles(run, keyTypes, call, plan.input()));
      } else if (call.function().upkeep() == AggregateFunction.Upkeep.WHOLE_GROUP) {
        groupValues.put(i, new OrderedValues(run, keyTypes, call, plan.input()));
      } else if (call.function().isExtreme()
          ? run.mode() != RunMode.QUERY
          : call.quantifier() == AggregateCall.Quantifier.DISTINCT) {
        SqlType type = plan.input().types().get(argumentColumns[i][0]);
        groupValues.put(i, new DistinctValues(run, keyTypes, type, call.function()));
      }
    }
  }

  private static int[] toArray(List<Integer> columns) {
    return columns.stream().mapToInt(Integer::intValue).toArray();
  }

  private Groups newGroups() {
    return new Groups(keyTypes, plan.calls(), plan.input().types());
  }

  @Override
  public void run(Sink output) {
    try (partialStates) {
      if (keyTypes.isEmpty() && run.mode() != RunMode.INCREMENT) {
        // The one group exists even if no row comes.
        partials[0].groupsOf(Batch.of(1));
      }
      input.run(this::addRows);
      groupValues.forEach(
          (call, values) -> values.finish((worker, rows) -> addValues(worker, call, rows)));
      for (int worker = 0; worker < partials.length; worker++) {
        flush(worker);
      }
      Partition.forEach(
          run,
          List.of(partialStates),
          (worker, partition) ->
              finish(partition, batch -> output.accept(worker, kept.shown(batch))));
    } finally {
      groupValues.values().forEach(GroupValues::close);
    }
  }

  private void addRows(int worker, Batch rows) {
    Vector[] comparable = new Vector[keyColumns.length];
    Arrays.setAll(
        comparable, i -> KeptAggregate.groupKey(keyTypes.get(i), rows.column(keyColumns[i])));
    Batch keys = rows.withColumns(comparable);
    int[] groups = partials[worker].groupsOf(keys);
    partials[worker].countRows(groups, rows);
    for (int call = 0; call < argumentColumns.length; call++) {
      Batch arguments = rows.select(argumentColumns[call]);
      if (groupValues.containsKey(call)) {
        groupValues.get(call).accept(worker, keys.beside(arguments));
      } else {
        partials[worker].add(call, groups, arguments);
      }
    }
    flushIfFull(worker);
  }

  private void addValues(int worker, int call, Batch values) {
    int[] groups = partials[worker].groupsOf(values);
    partials[worker].add(call, groups, values.between(keyTypes.size(), values.width()));
    flushIfFull(worker);
  }

  private void flushIfFull(int worker) {
    if (partials[worker].retainedBytes() > 2 * run.resources().chunkBytes()) {
      flush(worker);
    }
  }

  private void flush(int worker) {
    partialStates.accept(worker, partials[worker].state());
    partials[worker] = newGroups();
  }

  private void finish(Partition partition, Consumer<Batch> output) {
    Groups groups = newGroups();
    partialStates.takeInChunks(partition, groups::merge);
    Batch states = groups.state();
    if (run.mode() != RunMode.QUERY && states.size() > 0) {
      SortedRows sorted = stored.sort(states, keyTypes.size());
      states = sorted.rows().withWeights(null);
      if (run.mode() == RunMode.INCREMENT) {
        update(sorted.keys(), states, output);
        return;
      }
      stored.write(sorted.keys(), states.between(keyTypes.size(), states.width()));
    }
    emit(groups, states, output);
  }

  /** Adds changes to the stored groups, and outputs those that differ, before and after. */
  private void update(BytesVector storedKeys, Batch changes, Consumer<Batch> output) {
    int keyCount = keyTypes.size();
    Batch found = stored.get(storedKeys);
    Batch keys = changes.leading(keyCount);
    Batch before = keys.beside(found).filter(row -> found.weight(row) != 0);
    Groups groups = newGroups();
    groups.merge(changes);
    groups.merge(before);
    Batch after = groups.stateOf(keys);
    Vector[] columns = after.columns().clone();
    groupValues.forEach(
        (call, values) ->
            values.results(keys).ifPresent(results -> columns[groups.stateColumn(call)] = results));
    long[] exists = new long[after.size()];
    FixedVector rowCounts = (FixedVector) columns[keyCount];
    Arrays.setAll(exists, row -> keyCount == 0 || rowCounts.value(row) != 0 ? 1 : 0);
    after = new Batch(after.size(), columns, exists);
    stored.write(storedKeys, after.between(keyCount, after.width()));

    BatchBuilder change = new BatchBuilder(plan.types(), before.size() + after.size());
    emit(groups, before.negate(), change::appendAll);
    emit(groups, after.filter(row -> exists[row] != 0), change::appendAll);
    SortedRows.net(plan.types(), change.build()).forEachSlice(output);
  }

  private void emit(Groups groups, Batch states, Consumer<Batch> output) {
    states.forEachSlice(
        slice -> {
          RowErrors errors = new RowErrors(slice.size());
          output.accept(run.errors().withoutFailedRows(groups.results(slice, errors), errors));
        });
  }
}
