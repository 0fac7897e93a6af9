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
import dev.freshet.storage.sort.SortSpace;
import java.util.function.Consumer;

/** One table's index, over a state store. It has one caller at a time. */
public abstract class Locator implements AutoCloseable {
  static final KeyCodec LOCATION = new KeyCodec(Located.TYPES);

  final Table table;
  final WriteBehindStore store;
  private final EntryBuffer added;
  private final Coverage coverage;

  Locator(Table table, StateStore store, SortSpace space) {
    this.table = table;
    this.store = new WriteBehindStore(store);
    added = new EntryBuffer(space, this::writeNew);
    coverage = new Coverage(table.schema(), this.store);
  }

  /** The store is the one that the table names, or is empty if it names none. */
  public static Locator of(Table table, StateStore store, SortSpace space) {
    return table.schema().hasKey()
        ? new KeyLocator(table, store, space)
        : new RowLocator(table, store, space);
  }

  /**
   * Finds stored rows and forgets them.
   *
   * @param rows distinct whole rows with negative weights, ascending by key
   * @param consumer gets a {@link Located} row of weight 1 for each stored row
   */
  public abstract void take(Batch rows, Consumer<Batch> consumer);

  abstract void encodeEntries(Batch located, BytesBuilder keys, BytesBuilder values);

  /** Refuses new entries, which ascend, if they would break the table's primary key. */
  abstract void checkNew(BytesVector keys);

  /** Adds {@link Located} rows if their weights are all 1, or forgets them if those are all -1. */
  public final void apply(Batch located) {
    if (located.weight(0) < 0) {
      forget(located);
    } else {
      added.add((keys, values) -> encodeEntries(located, keys, values));
    }
  }

  public final Coverage coverage() {
    return coverage;
  }

  /**
   * Tells that the rows still to come have higher keys, so those so far need no merging with them.
   */
  public final void endKeyRange() {
    added.flushIfLarge();
  }

  /** Until this is called, added rows may be neither checked nor found. */
  public final void flush() {
    added.flush();
    store.awaitWrite();
  }

  private void writeNew(BytesVector keys, BytesVector values) {
    checkNew(keys);
    store.write(keys, values);
  }

  private void forget(Batch located) {
    BytesBuilder keys = new BytesBuilder(located.size());
    encodeEntries(located, keys, new BytesBuilder(located.size()));
    int[] order = KeySorter.order(keys.build());
    remove(keys.build().gather(order, order.length));
  }

  final void remove(BytesVector keys) {
    store.write(keys, (BytesVector) Vector.ofNulls(SqlType.BYTEA, keys.size()));
  }

  final FreshetException missingRow() {
    return new FreshetException(
        SqlState.DATA_CORRUPTED,
        "a change deletes a row that table \"" + table.name() + "\" does not have");
  }

  /** Releases scratch space. The store stays open. */
  @Override
  public final void close() {
    added.close();
  }
}
