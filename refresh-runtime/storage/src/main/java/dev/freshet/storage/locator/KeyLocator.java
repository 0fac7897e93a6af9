package dev.freshet.storage.locator;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.read.Located;
import dev.freshet.storage.sort.SortSpace;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Maps each primary key to its row's location, and so keeps keys unique. */
public final class KeyLocator extends Locator {
  private final PrimaryKey primaryKey;
  private final KeyCodec codec;

  /**
   * No stored key is above this; null if that is not known. It spares a sorted load all lookups.
   */
  private byte[] ceiling;

  private boolean isOverwriting;

  KeyLocator(Table table, StateStore store, SortSpace space) {
    super(table, store, space);
    primaryKey = new PrimaryKey(table.schema());
    codec = new KeyCodec(primaryKey.types());
    ceiling = table.stores().containsKey(StoredState.LOCATOR) ? null : new byte[0];
  }

  /**
   * Looks up whole rows, whose keys strictly ascend.
   *
   * @param locations gets the location of each key that is stored, in order
   * @return for each row, whether its key is stored
   */
  public boolean[] find(Batch rows, BatchBuilder locations) {
    return lookUp(codec.encode(primaryKey.of(rows)), locations);
  }

  /** As {@link #find}, for any thread to run while the locator is used for other keys. */
  public Supplier<boolean[]> findLater(Batch rows, BatchBuilder locations) {
    BytesVector keys = codec.encode(primaryKey.of(rows));
    if (areAboveCeiling(keys)) {
      return () -> new boolean[keys.size()];
    }
    Supplier<BytesVector> stored = store.getLater(keys);
    return () -> decode(stored.get(), locations);
  }

  /** The locations that a table's store has for some values of its key, given in any order. */
  public static Batch locate(Table table, StateStore store, Batch keys) {
    BytesVector encoded = new KeyCodec(new PrimaryKey(table.schema()).types()).encode(keys);
    BatchBuilder locations = new BatchBuilder(Located.TYPES, keys.size());
    decode(store.get(encoded), locations);
    return locations.build();
  }

  /** Runs work that deletes the stored row of each key that it adds, and flushes before it ends. */
  public <T> T overwriting(Supplier<T> work) {
    isOverwriting = true;
    try {
      return work.get();
    } finally {
      isOverwriting = false;
    }
  }

  private boolean[] lookUp(BytesVector keys, BatchBuilder locations) {
    return areAboveCeiling(keys) ? new boolean[keys.size()] : decode(store.get(keys), locations);
  }

  private static boolean[] decode(BytesVector stored, BatchBuilder locations) {
    boolean[] found = new boolean[stored.size()];
    for (int row = 0; row < found.length; row++) {
      found[row] = !stored.isNull(row);
      if (found[row]) {
        LOCATION.decode(stored.data(), stored.start(row), locations);
        locations.endRow(1);
      }
    }
    return found;
  }

  private boolean areAboveCeiling(BytesVector keys) {
    return ceiling != null && Arrays.compareUnsigned(ceiling, keys.bytes(0)) < 0;
  }

  @Override
  public void take(Batch rows, Consumer<Batch> consumer) {
    BytesVector keys = codec.encode(primaryKey.of(rows));
    for (int row = 0; row < rows.size(); row++) {
      if (rows.weight(row) != -1 || row > 0 && keys.compare(row - 1, keys, row) == 0) {
        throw missingRow();
      }
    }
    BatchBuilder locations = new BatchBuilder(Located.TYPES, rows.size());
    lookUp(keys, locations);
    if (locations.size() < rows.size()) {
      throw missingRow();
    }
    remove(keys);
    consumer.accept(Located.prepend(rows.withWeights(null), locations.build().columns()));
  }

  @Override
  void encodeEntries(Batch located, BytesBuilder entryKeys, BytesBuilder entryValues) {
    codec.encode(primaryKey.of(Located.rows(located)), entryKeys);
    LOCATION.encode(Located.locations(located), entryValues);
  }

  @Override
  void checkNew(BytesVector keys) {
    for (int row = 1; row < keys.size(); row++) {
      if (keys.compare(row - 1, keys, row) == 0) {
        throw duplicate(keys, row);
      }
    }
    boolean[] found =
        isOverwriting ? new boolean[0] : lookUp(keys, new BatchBuilder(Located.TYPES, 0));
    for (int row = 0; row < found.length; row++) {
      if (found[row]) {
        throw duplicate(keys, row);
      }
    }
    byte[] last = keys.bytes(keys.size() - 1);
    if (ceiling != null && Arrays.compareUnsigned(ceiling, last) < 0) {
      ceiling = last;
    }
  }

  private FreshetException duplicate(BytesVector keys, int row) {
    BatchBuilder key = new BatchBuilder(codec.types(), 1);
    codec.decode(keys.data(), keys.start(row), key);
    StringJoiner names = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    int[] indexes = table.schema().keyIndexes();
    for (int i = 0; i < indexes.length; i++) {
      Column column = table.columns().get(indexes[i]);
      names.add(column.name());
      values.add(TextForm.of(column.type(), ZoneOffset.UTC).format(key.column(i).build(), 0));
    }
    return new FreshetException(
        SqlState.UNIQUE_VIOLATION,
        String.format(
            "duplicate key value violates unique constraint \"%s_pkey\": Key (%s)=(%s) already exists",
            table.name().name(), names, values));
  }
}
