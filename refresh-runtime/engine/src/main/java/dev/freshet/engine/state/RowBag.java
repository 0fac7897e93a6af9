package dev.freshet.engine.state;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.run.Run;
import dev.freshet.engine.run.RunMode;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Stored rows in order, each with its weight and a tally that is the owner's to define. */
public final class RowBag {
  private final Run run;
  private final List<SqlType> types;
  private final StateTable table;

  public RowBag(Run run, List<SqlType> types, List<SortOrder> orders, int rangeKeyCount) {
    this.run = run;
    this.types = types;
    table =
        new StateTable(run, types, orders, rangeKeyCount, List.of(SqlType.BIGINT, SqlType.BIGINT));
  }

  public SortedRows sort(Batch rows) {
    return table.sort(rows, types.size());
  }

  /** The stored key of each row, or its prefix if the later columns are left out. */
  public BytesVector keys(Batch rows) {
    return table.keys(rows);
  }

  /** Hands over the first rows under each prefix, with their weights, and their tallies. */
  public void scan(Batch prefixes, long rowsPerPrefix, BiConsumer<Batch, long[]> consumer) {
    table.scan(prefixes, rowsPerPrefix, withTallies(consumer));
  }

  /** Hands over the rows of some ranges, with their weights, and their tallies. */
  public void scan(List<KeyRange> ranges, BiConsumer<Batch, long[]> consumer) {
    table.scan(ranges, withTallies(consumer));
  }

  /** Hands over the first rows of a range, with their weights. */
  public void scan(
      KeyRange range, StateStore.Direction direction, long rows, Consumer<Batch> consumer) {
    table.scan(range, direction, rows, entries -> consumer.accept(rowsOf(entries)));
  }

  public void scanAll(Consumer<Batch> consumer) {
    scan(table.everyKey(), StateStore.Direction.FORWARD, Long.MAX_VALUE, consumer);
  }

  private Consumer<Batch> withTallies(BiConsumer<Batch, long[]> consumer) {
    return entries -> consumer.accept(rowsOf(entries), longs(entries, types.size() + 1));
  }

  private Batch rowsOf(Batch entries) {
    return entries.leading(types.size()).withWeights(longs(entries, types.size()));
  }

  /** The first rows under each prefix, in order. */
  public Batch first(Batch prefixes, long rowsPerPrefix) {
    BatchBuilder first = new BatchBuilder(types, prefixes.size());
    scan(prefixes, rowsPerPrefix, (rows, tallies) -> first.appendAll(rows));
    return first.build();
  }

  /** Stores new tallies for rows that {@link #scan} gave, in the order that it gave them. */
  public void retally(Batch rows, long[] tallies) {
    write(sort(rows).keys(), rows.weights(), tallies);
  }

  /** A writer for one partition, which no other writer of this run touches. */
  public Writer writer() {
    return new Writer();
  }

  private void write(BytesVector keys, long[] weights, long[] tallies) {
    int size = keys.size();
    Vector[] values = {new FixedVector(size, weights, null), new FixedVector(size, tallies, null)};
    table.write(keys, new Batch(size, values, weights));
  }

  private static long[] longs(Batch batch, int column) {
    return ((FixedVector) batch.column(column)).values();
  }

  /** Adds changes to one partition of the bag. */
  public final class Writer {
    private boolean empty = run.mode() == RunMode.FIRST_LOAD;

    private Writer() {}

    /** Whether the partition is known to hold nothing yet. */
    public boolean isEmpty() {
      return empty;
    }

    public long[] add(SortedRows change) {
      return add(change, new long[change.rows().size()]);
    }

    /** Adds the weights and sets the tallies. Returns each row's weight before. */
    public long[] add(SortedRows change, long[] tallies) {
      int size = change.rows().size();
      long[] before = empty || size == 0 ? new long[size] : longs(table.get(change.keys()), 0);
      long[] after = new long[size];
      for (int row = 0; row < size; row++) {
        after[row] = before[row] + change.rows().weight(row);
      }
      write(change.keys(), after, tallies);
      empty = false;
      return before;
    }
  }
}
