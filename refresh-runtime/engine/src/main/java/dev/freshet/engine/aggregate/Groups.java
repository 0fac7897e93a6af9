package dev.freshet.engine.aggregate;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.expression.RowErrors;
import dev.freshet.engine.hash.KeyTable;
import dev.freshet.engine.plan.AggregateCall;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups in memory. Their state is rows of the keys, a count of the group's rows, and then each
 * aggregate's state columns.
 */
public final class Groups {
  /** The accumulator that counts rows comes first; the aggregates follow. */
  static final int FIRST_AGGREGATE = 1;

  private final List<SqlType> keyTypes;
  private final KeyTable keys;
  private final List<Accumulator> accumulators = new ArrayList<>(List.of(new Count()));
  /** Where each accumulator's columns start in the state, and where the last one's end. */
  private final int[] offsets;

  public Groups(List<SqlType> keyTypes, List<AggregateCall> calls, List<SqlType> inputTypes) {
    this.keyTypes = keyTypes;
    keys = new KeyTable(keyTypes, 0);
    calls.forEach(call -> accumulators.add(Accumulators.of(call, inputTypes)));
    offsets = new int[accumulators.size() + 1];
    offsets[0] = keyTypes.size();
    for (int i = 0; i < accumulators.size(); i++) {
      offsets[i + 1] = offsets[i] + accumulators.get(i).stateTypes().size();
    }
  }

  public List<SqlType> stateTypes() {
    List<SqlType> types = new ArrayList<>(keyTypes);
    accumulators.forEach(accumulator -> types.addAll(accumulator.stateTypes()));
    return types;
  }

  long retainedBytes() {
    return keys.retainedBytes() + keys.size() * 12L * (offsets[accumulators.size()] - offsets[0]);
  }

  /** The group of each row, whose leading columns are its keys. New groups start empty. */
  public int[] groupsOf(Batch rows) {
    int[] groups = keys.insert(rows);
    accumulators.forEach(accumulator -> accumulator.reserve(keys.size()));
    return groups;
  }

  public void countRows(int[] groups, Batch rows) {
    accumulators.get(0).add(groups, rows.leading(0));
  }

  /** Adds weighted rows of one aggregate's arguments, each to its group. */
  public void add(int call, int[] groups, Batch arguments) {
    accumulators.get(FIRST_AGGREGATE + call).add(groups, arguments);
  }

  /** One aggregate's part of some states. */
  public Batch columnsOf(int call, Batch states) {
    return states.between(stateColumn(call), stateColumn(call + 1));
  }

  /** Where an aggregate's columns start in the state. */
  int stateColumn(int call) {
    return offsets[FIRST_AGGREGATE + call];
  }

  public void merge(Batch states) {
    int[] groups = groupsOf(states);
    for (int i = 0; i < accumulators.size(); i++) {
      accumulators.get(i).merge(groups, states.between(offsets[i], offsets[i + 1]));
    }
  }

  /** One row for each group. */
  Batch state() {
    Batch state = keys.keys();
    for (Accumulator accumulator : accumulators) {
      state = state.beside(accumulator.state(keys.size()));
    }
    return state;
  }

  /** The state of the group of each row. */
  public Batch stateOf(Batch rows) {
    return state().gather(keys.find(rows), rows.size());
  }

  /** Turns any rows of state into output rows. */
  Batch results(Batch states, RowErrors errors) {
    Vector[] results = new Vector[accumulators.size() - FIRST_AGGREGATE];
    for (int i = FIRST_AGGREGATE; i < accumulators.size(); i++) {
      results[i - FIRST_AGGREGATE] =
          accumulators.get(i).result(states.between(offsets[i], offsets[i + 1]), errors);
    }
    return states.leading(keyTypes.size()).beside(Batch.of(states.size(), results));
  }
}
