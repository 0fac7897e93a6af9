package dev.freshet.engine.lookup;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.state.SortedRows;
import dev.freshet.engine.state.StateTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** One join's fact rows with their {@link Copies}, and a queue of those that wait, by due time. */
final class MatchStore {
  private static final int TABLES_PER_JOIN = 2;

  private final int width;
  private final StateTable rows;
  private final StateTable queue;

  MatchStore(Run run, StateStore store, int joinNumber, List<SqlType> types) {
    Run own = run.over(store, joinNumber * TABLES_PER_JOIN);
    width = types.size();
    rows = new StateTable(own, types, StateTable.ascending(width), width, List.of(SqlType.BYTEA));
    List<SqlType> queued = new ArrayList<>(List.of(SqlType.BIGINT));
    queued.addAll(types);
    queue = new StateTable(own, queued, StateTable.ascending(width + 1), 0, List.of());
  }

  BytesVector keys(Batch facts) {
    return rows.keys(facts);
  }

  boolean isEmpty() {
    AtomicBoolean empty = new AtomicBoolean(true);
    rows.scan(rows.everyKey(), StateStore.Direction.FORWARD, 1, any -> empty.set(false));
    return empty.get();
  }

  /** The stored copies under some ascending keys, with a null where there are none. */
  BytesVector get(BytesVector keys) {
    return (BytesVector) rows.get(keys).column(0);
  }

  void forEachRow(Consumer<Batch> consumer) {
    rows.scan(List.of(rows.everyKey()), entries -> consumer.accept(entries.leading(width)));
  }

  void forEachDue(long nowMillis, Consumer<Batch> consumer) {
    BytesVector ends = queue.keys(Batch.of(2, new FixedVector(2, new long[] {0, nowMillis}, null)));
    queue.scan(
        List.of(KeyRange.spanning(ends.bytes(0), ends.bytes(1))),
        entries -> consumer.accept(entries.between(1, width + 1)));
  }

  Optional<Instant> nextRetry() {
    List<Instant> first = new ArrayList<>();
    queue.scan(
        queue.everyKey(),
        StateStore.Direction.FORWARD,
        1,
        entry -> first.add(Instant.ofEpochMilli(((FixedVector) entry.column(0)).value(0))));
    return first.stream().findFirst();
  }

  /** For some distinct rows, in the order of their keys. */
  Update update(BytesVector keys, Batch facts) {
    return new Update(keys, facts);
  }

  /** Changes to some of those rows, which are named by ascending positions. */
  final class Update {
    private final BytesVector keys;
    private final Batch facts;
    private final int[] changed;
    private final long[] counts;
    private final BytesBuilder values = new BytesBuilder(16);
    private final BatchBuilder moves =
        new BatchBuilder(List.of(SqlType.BIGINT, SqlType.INTEGER), 16);

    private Update(BytesVector keys, Batch facts) {
      this.keys = keys;
      this.facts = facts;
      changed = new int[facts.size()];
      counts = new long[facts.size()];
    }

    /** Stores a row's copies, and queues it if any of them wait. It must not be in the queue. */
    void put(int row, Copies copies) {
      changed[values.size()] = row;
      counts[values.size()] = copies.count();
      copies.appendTo(values);
      move(row, copies.dueMillis(), 1);
    }

    void unqueue(int row, long dueMillis) {
      move(row, dueMillis, -1);
    }

    private void move(int row, long dueMillis, int weight) {
      if (dueMillis != Copies.NEVER) {
        ((FixedBuilder) moves.column(0)).appendLong(dueMillis);
        ((FixedBuilder) moves.column(1)).appendLong(row);
        moves.endRow(weight);
      }
    }

    void write() {
      int size = values.size();
      rows.write(keys.gather(changed, size), Batch.of(size, values.build()).withWeights(counts));
      Batch moved = moves.build();
      int[] positions = new int[moved.size()];
      Arrays.setAll(positions, i -> (int) ((FixedVector) moved.column(1)).value(i));
      SortedRows net =
          queue.sort(moved.leading(1).beside(facts.gather(positions, positions.length)), width + 1);
      long[] present = new long[net.rows().size()];
      Arrays.setAll(present, i -> Math.max(0, net.rows().weight(i)));
      queue.write(net.keys(), Batch.of(present.length).withWeights(present));
    }
  }
}
