package dev.freshet.storage.locator;

import dev.freshet.data.key.KeySorter;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.sort.RowSorter;
import dev.freshet.storage.sort.SortSpace;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Gathers new entries in bounded memory, and hands them on in long ascending runs. Runs that
 * overlapped would each have to be checked against all the earlier ones, and merged with them, so
 * entries that come out of order are sorted in scratch space until the flush.
 */
final class EntryBuffer implements AutoCloseable {
  /** Offsets, and the arrays of the sort. */
  private static final int OVERHEAD_BYTES_PER_ENTRY = 56;

  private static final int INITIAL_ENTRIES = 64;
  private static final List<SqlType> KEY_AND_VALUE = List.of(SqlType.BYTEA, SqlType.BYTEA);

  private final SortSpace space;
  private final BiConsumer<BytesVector, BytesVector> sink;
  private BytesBuilder keys = new BytesBuilder(INITIAL_ENTRIES);
  private BytesBuilder values = new BytesBuilder(INITIAL_ENTRIES);
  private byte[] lastKeyHandedOn = new byte[0];
  private RowSorter outOfOrder;

  /** The sink gets keys and values, on the calling thread. */
  EntryBuffer(SortSpace space, BiConsumer<BytesVector, BytesVector> sink) {
    this.space = space;
    this.sink = sink;
  }

  /** The encoder appends to the keys and to the values. */
  void add(BiConsumer<BytesBuilder, BytesBuilder> encoder) {
    encoder.accept(keys, values);
    if (!isFull()) {
      return;
    }
    if (outOfOrder == null && continuesInOrder(keys.build())) {
      handOn(take());
      return;
    }
    if (outOfOrder == null) {
      outOfOrder = new RowSorter(KEY_AND_VALUE, space);
    }
    outOfOrder.add(take());
  }

  void flushIfLarge() {
    if (outOfOrder != null || heldBytes() > space.budgetBytes() / 2) {
      flush();
    }
  }

  void flush() {
    if (outOfOrder == null) {
      int[] order = KeySorter.order(keys.build());
      handOn(take().gather(order, order.length));
    } else {
      outOfOrder.add(take());
      outOfOrder.drain(this::addSorted);
      outOfOrder = null;
      handOn(take());
    }
    lastKeyHandedOn = new byte[0];
  }

  private void addSorted(Batch entries) {
    keys.appendAll(entries.column(0));
    values.appendAll(entries.column(1));
    if (isFull()) {
      handOn(take());
    }
  }

  private boolean isFull() {
    return heldBytes() > space.budgetBytes();
  }

  private long heldBytes() {
    long overhead = (long) keys.size() * OVERHEAD_BYTES_PER_ENTRY;
    return overhead + keys.usedBytes() + values.usedBytes();
  }

  private boolean continuesInOrder(BytesVector newKeys) {
    for (int row = 1; row < newKeys.size(); row++) {
      if (newKeys.compare(row - 1, newKeys, row) > 0) {
        return false;
      }
    }
    return Arrays.compareUnsigned(lastKeyHandedOn, newKeys.bytes(0)) <= 0;
  }

  private Batch take() {
    Batch entries = Batch.of(keys.size(), keys.build(), values.build());
    keys = new BytesBuilder(INITIAL_ENTRIES);
    values = new BytesBuilder(INITIAL_ENTRIES);
    return entries;
  }

  private void handOn(Batch entries) {
    if (entries.size() > 0) {
      BytesVector sortedKeys = (BytesVector) entries.column(0);
      lastKeyHandedOn = sortedKeys.bytes(entries.size() - 1);
      sink.accept(sortedKeys, (BytesVector) entries.column(1));
    }
  }

  @Override
  public void close() {
    if (outOfOrder != null) {
      outOfOrder.close();
    }
  }
}
