package dev.freshet.storage.locator;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.KeySorter;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.read.Located;
import java.util.function.Consumer;

/** One table's index, over a state store. Added entries are buffered, and written in key order. */
public abstract class Locator {
  /** Offsets, and the arrays of the sort. */
  private static final int OVERHEAD_BYTES_PER_ENTRY = 56;

  private static final int INITIAL_ENTRIES = 64;

  static final KeyCodec LOCATION = new KeyCodec(Located.TYPES);

  final Table table;
  final StateStore store;
  private final long budgetBytes;
  private BytesBuilder keys = new BytesBuilder(INITIAL_ENTRIES);
  private BytesBuilder values = new BytesBuilder(INITIAL_ENTRIES);

  Locator(Table table, StateStore store, long budgetBytes) {
    this.table = table;
    this.store = store;
    this.budgetBytes = budgetBytes;
  }

  /** The store holds the locations of the table's rows; call {@link #apply} with any it lacks. */
  public static Locator of(Table table, StateStore store, long budgetBytes) {
    return table.schema().hasKey()
        ? new KeyLocator(table, store, budgetBytes)
        : new RowLocator(table, store, budgetBytes);
  }

  /**
   * Finds stored rows and forgets them.
   *
   * @param rows distinct whole rows with negative weights, ascending by key
   * @param consumer gets a {@link Located} row of weight 1 for each stored row
   */
  public abstract void take(Batch rows, Consumer<Batch> consumer);

  abstract void encodeEntries(Batch located, BytesBuilder entryKeys, BytesBuilder entryValues);

  /** Refuses new entries, which ascend, if they would break the table's primary key. */
  abstract void checkNew(BytesVector entryKeys);

  /** Adds {@link Located} rows if their weights are all 1, or forgets them if those are all -1. */
  public final void apply(Batch located) {
    if (located.weight(0) < 0) {
      forget(located);
      return;
    }
    encodeEntries(located, keys, values);
    long bytes = keys.usedBytes() + values.usedBytes();
    if (bytes + (long) keys.size() * OVERHEAD_BYTES_PER_ENTRY > budgetBytes) {
      flush();
    }
  }

  /** Writes the buffered entries. Lookups do not see them until then. */
  public final void flush() {
    if (keys.size() == 0) {
      return;
    }
    int[] order = KeySorter.order(keys.build());
    BytesVector sortedKeys = keys.build().gather(order, order.length);
    BytesVector sortedValues = values.build().gather(order, order.length);
    keys = new BytesBuilder(INITIAL_ENTRIES);
    values = new BytesBuilder(INITIAL_ENTRIES);
    checkNew(sortedKeys);
    store.write(sortedKeys, sortedValues);
  }

  private void forget(Batch located) {
    BytesBuilder entryKeys = new BytesBuilder(located.size());
    encodeEntries(located, entryKeys, new BytesBuilder(located.size()));
    int[] order = KeySorter.order(entryKeys.build());
    remove(entryKeys.build().gather(order, order.length));
  }

  final void remove(BytesVector entryKeys) {
    store.write(entryKeys, (BytesVector) Vector.ofNulls(SqlType.BYTEA, entryKeys.size()));
  }

  final FreshetException missingRow() {
    return new FreshetException(
        SqlState.DATA_CORRUPTED,
        "a change deletes a row that table \"" + table.name() + "\" does not have");
  }
}
