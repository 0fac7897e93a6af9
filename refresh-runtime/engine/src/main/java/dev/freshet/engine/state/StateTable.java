package dev.freshet.engine.state;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.FixedVector;
import dev.freshet.engine.hash.RowHash;
import dev.freshet.engine.run.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * A map from key columns to value columns. A stored key starts with the table's number and the key
 * range of its leading columns, so a partition of an exchange is a run of neighbouring keys.
 */
public final class StateTable {
  private final Run run;
  private final int number;
  private final int rangeKeyCount;
  private final KeyCodec keyCodec;
  private final KeyCodec valueCodec;

  /** The first {@code rangeKeyCount} key columns choose the key range. */
  public StateTable(
      Run run,
      List<SqlType> keyTypes,
      List<SortOrder> keyOrders,
      int rangeKeyCount,
      List<SqlType> valueTypes) {
    this.run = run;
    this.number = run.nextStateTable();
    this.rangeKeyCount = rangeKeyCount;
    List<SqlType> types = new ArrayList<>(List.of(SqlType.INTEGER));
    types.addAll(keyTypes);
    List<SortOrder> orders = new ArrayList<>(List.of(SortOrder.ASC_NULLS_LAST));
    orders.addAll(keyOrders);
    keyCodec = new KeyCodec(types, orders);
    valueCodec = new KeyCodec(valueTypes);
  }

  /** A table of groups, given the types of their keys and then of their values. */
  public static StateTable ofGroups(Run run, List<SqlType> types, int keyCount) {
    return new StateTable(
        run,
        types.subList(0, keyCount),
        ascending(keyCount),
        keyCount,
        types.subList(keyCount, types.size()));
  }

  /** Ascending order for every one of {@code count} columns. */
  public static List<SortOrder> ascending(int count) {
    return Collections.nCopies(count, SortOrder.ASC_NULLS_LAST);
  }

  /** Sorts and nets rows by their first {@code keyCount} columns, as the store wants them. */
  public SortedRows sort(Batch rows, int keyCount) {
    return SortedRows.net(keys(rows.leading(keyCount)), rows);
  }

  /** The stored key of each row of key columns, or its prefix if the later columns are left out. */
  public BytesVector keys(Batch rows) {
    long[] ranges = RowHash.of(rows, rangeKeyCount);
    for (int row = 0; row < ranges.length; row++) {
      ranges[row] = (long) number * RowHash.RANGES + RowHash.range(ranges[row]);
    }
    Batch prefix = Batch.of(rows.size(), new FixedVector(rows.size(), ranges, null));
    return keyCodec.encode(prefix.beside(rows));
  }

  /** The value of each key, with the weight 1; or nulls with the weight 0 where there is none. */
  public Batch get(BytesVector keys) {
    BytesVector values = run.state().get(keys);
    BatchBuilder rows = new BatchBuilder(valueCodec.types(), keys.size());
    int found = 0;
    for (int row = 0; row < keys.size(); row++) {
      if (values.isNull(row)) {
        for (int i = 0; i < valueCodec.types().size(); i++) {
          rows.column(i).appendNull();
        }
        rows.endRow(0);
      } else {
        valueCodec.decode(values.data(), values.start(row), rows);
        rows.endRow(1);
        found++;
      }
    }
    run.rowsRead().add(found);
    return rows.build();
  }

  /** Sets each key to its row of values, or removes it where that row's weight is 0. */
  public void write(BytesVector keys, Batch values) {
    if (keys.size() == 0) {
      return;
    }
    BytesVector encoded = valueCodec.encode(values);
    boolean[] removed = new boolean[keys.size()];
    for (int row = 0; row < removed.length; row++) {
      removed[row] = values.weight(row) == 0;
    }
    run.state()
        .write(
            keys,
            new BytesVector(
                keys.size(), encoded.data(), encoded.starts(), encoded.ends(), removed));
  }

  /**
   * Hands over the first entries under each of some prefixes, which may repeat. An entry is its key
   * columns and then its value columns. The consumer may not use the store.
   */
  public void scan(Batch prefixes, long entriesPerPrefix, Consumer<Batch> consumer) {
    if (prefixes.size() > 0) {
      Reader reader = new Reader(entriesPerPrefix, consumer);
      run.state().scan(sort(prefixes.withWeights(null), prefixes.width()).keys(), reader);
      reader.flush();
    }
  }

  /** As for prefixes, but the first entries of a range. */
  public void scan(
      KeyRange range, StateStore.Direction direction, long entries, Consumer<Batch> consumer) {
    if (entries > 0) {
      Reader reader = new Reader(entries, consumer);
      run.state().scan(range, direction, reader);
      reader.flush();
    }
  }

  /** Hands over all the entries of some ranges, in batches that may cover several. */
  public void scan(List<KeyRange> ranges, Consumer<Batch> consumer) {
    Reader reader = new Reader(Long.MAX_VALUE, consumer);
    ranges.forEach(range -> run.state().scan(range, StateStore.Direction.FORWARD, reader));
    reader.flush();
  }

  /** All the keys of this table. */
  public KeyRange everyKey() {
    return keysOf(number, number);
  }

  /** All the keys of the tables with these numbers and those between. */
  public static KeyRange keysOf(int firstTable, int lastTable) {
    long[] prefixes = {(long) firstTable * RowHash.RANGES, (lastTable + 1L) * RowHash.RANGES - 1};
    BytesVector ends =
        new KeyCodec(List.of(SqlType.INTEGER))
            .encode(Batch.of(2, new FixedVector(2, prefixes, null)));
    return KeyRange.spanning(ends.bytes(0), ends.bytes(1));
  }

  private final class Reader implements StateStore.Visitor {
    private final long entriesPerPrefix;
    private final Consumer<Batch> consumer;
    private BatchBuilder keys;
    private BatchBuilder values;
    private int prefix = -1;
    private long entries;

    Reader(long entriesPerPrefix, Consumer<Batch> consumer) {
      this.entriesPerPrefix = entriesPerPrefix;
      this.consumer = consumer;
    }

    @Override
    public boolean visit(int prefixIndex, byte[] key, byte[] value) {
      if (keys == null) {
        keys = new BatchBuilder(keyCodec.types(), 16);
        values = new BatchBuilder(valueCodec.types(), 16);
      }
      keyCodec.decode(key, 0, keys);
      keys.endRow(1);
      valueCodec.decode(value, 0, values);
      values.endRow(1);
      if (keys.size() == Batch.TARGET_ROWS) {
        flush();
      }
      entries = prefixIndex == prefix ? entries + 1 : 1;
      prefix = prefixIndex;
      return entries < entriesPerPrefix;
    }

    void flush() {
      if (keys != null) {
        run.checkRunning();
        run.rowsRead().add(keys.size());
        Batch entryRows = keys.build().beside(values.build());
        keys = null;
        consumer.accept(entryRows.between(1, entryRows.width()));
      }
    }
  }
}
