package dev.freshet.refresh.foreign.source;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.data.vector.Split;
import dev.freshet.data.vector.Vector;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Replaced files as their difference. Writers copy a whole file to change one row, and the copies
 * must not pass through every join. Removed rows that do not fit in memory go on uncancelled.
 */
public final class NettedSplit implements Split {
  private static final int HEAP_DIVISOR = 4;
  private static final int BYTES_PER_ENTRY = 80;

  private final List<SqlType> types;
  private final List<Split> removed;
  private final List<Split> added;

  private NettedSplit(List<SqlType> types, List<Split> removed, List<Split> added) {
    this.types = types;
    this.removed = removed;
    this.added = added;
  }

  /** The removed rows have negative weights. */
  public static List<Split> of(List<SqlType> types, List<Split> removed, List<Split> added) {
    if (removed.isEmpty() || added.isEmpty()) {
      return removed.isEmpty() ? added : removed;
    }
    return List.of(new NettedSplit(types, removed, added));
  }

  @Override
  public long estimatedRows() {
    return Stream.concat(removed.stream(), added.stream()).mapToLong(Split::estimatedRows).sum();
  }

  @Override
  public void read(Consumer<Batch> consumer) {
    Map<Row, Row> held = holdRemoved(consumer);
    for (Split split : added) {
      split.read(
          batch -> {
            Batch rest = batch.filter(index -> !cancels(held, new Row(batch, index)));
            rest.forEachSlice(consumer);
          });
    }
    BatchBuilder rest = new BatchBuilder(types, Batch.TARGET_ROWS);
    held.values().stream()
        .filter(row -> row.weight != 0)
        .forEach(row -> rest.append(row.batch, row.index, row.weight));
    rest.build().forEachSlice(consumer);
  }

  private Map<Row, Row> holdRemoved(Consumer<Batch> overflow) {
    Runtime runtime = Runtime.getRuntime();
    AtomicLong room =
        new AtomicLong(runtime.maxMemory() / HEAP_DIVISOR / runtime.availableProcessors());
    Map<Row, Row> held = new HashMap<>();
    Consumer<Batch> hold =
        batch -> {
          if (room.addAndGet(-batch.retainedBytes() - (long) BYTES_PER_ENTRY * batch.size()) < 0) {
            overflow.accept(batch);
            return;
          }
          for (int index = 0; index < batch.size(); index++) {
            Row row = new Row(batch, index);
            Row equal = held.putIfAbsent(row, row);
            if (equal != null) {
              equal.weight += row.weight;
            }
          }
        };
    removed.forEach(split -> split.read(hold));
    return held;
  }

  private static boolean cancels(Map<Row, Row> held, Row row) {
    Row equal = held.get(row);
    if (equal != null) {
      equal.weight += row.weight;
    }
    return equal != null;
  }

  private static final class Row {
    private final Batch batch;
    private final int index;
    private long weight;

    Row(Batch batch, int index) {
      this.batch = batch;
      this.index = index;
      weight = batch.weight(index);
    }

    @Override
    public boolean equals(Object other) {
      Row row = (Row) other;
      for (int column = 0; column < batch.width(); column++) {
        if (!batch.column(column).holdsTheSame(index, row.batch.column(column), row.index)) {
          return false;
        }
      }
      return true;
    }

    @Override
    public int hashCode() {
      long hash = 0;
      for (int column = 0; column < batch.width(); column++) {
        hash = (hash + hashOf(batch.column(column))) * 0x9E3779B97F4A7C15L;
      }
      return Long.hashCode(hash);
    }

    private long hashOf(Vector vector) {
      if (vector.isNull(index)) {
        return 1;
      }
      if (vector instanceof FixedVector) {
        return ((FixedVector) vector).value(index);
      }
      BytesVector bytes = (BytesVector) vector;
      return ByteBuffer.wrap(bytes.data(), bytes.start(index), bytes.length(index)).hashCode();
    }
  }
}
