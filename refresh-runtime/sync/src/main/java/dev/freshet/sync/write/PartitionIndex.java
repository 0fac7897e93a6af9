package dev.freshet.sync.write;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.key.KeySorter;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Split;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Says which partition each row is in, by the rest of its key, for the changes that do not. It is
 * built from the table when the first of those comes, and kept in the table's state from then on.
 */
final class PartitionIndex {
  private static final long GENERATION = 0;

  private final Transaction transaction;
  private final TargetRows rows;
  /** Of the state, and of the property that says for which key it was built. */
  private final String name;

  private StateStore store;

  PartitionIndex(Transaction transaction, String jobName, TargetRows rows) {
    this.transaction = transaction;
    this.rows = rows;
    name = "sync.partitions." + jobName;
  }

  void invalidate() {
    transaction.setProperty(rows.table().id(), name, null);
    store = null;
  }

  /**
   * Fills in the partitions that removals lack, and drops the removals of rows that are in none.
   */
  Steps place(Steps steps, int column) {
    Table table = rows.table();
    Vector given = steps.rows.column(column);
    String layout = table.schema().keyFieldIds().toString();
    boolean isBuilt = layout.equals(table.properties().get(name));
    if (steps.size() == 0 || !isBuilt && !steps.any(given::isNull)) {
      return steps;
    }
    Entries entries = new Entries(table.schema(), column);
    if (!isBuilt) {
      build(entries);
      transaction.setProperty(table.id(), name, layout);
    } else if (store == null) {
      store = transaction.openState(table.id(), GENERATION, name);
    }
    BytesVector keys = entries.keysOf(steps.rows);
    BytesVector values = entries.valuesOf(steps.rows);
    BytesVector distinct = ascending(keys, keys);
    Map<ByteBuffer, byte[]> partitions = read(distinct);
    BatchBuilder placed = new BatchBuilder(entries.valueCodec.types(), steps.size());
    for (int step = 0; step < steps.size(); step++) {
      ByteBuffer key = Steps.keyAt(keys, step);
      byte[] partition = given.isNull(step) ? partitions.get(key) : values.bytes(step);
      if (partition == null) {
        placed.column(0).appendNull();
      } else {
        entries.valueCodec.decode(partition, 0, placed);
      }
      if (!steps.kinds[step].removes()) {
        partitions.put(key, partition);
      } else if (steps.kinds[step] == Steps.Kind.MOVE_OUT
          && Arrays.equals(partition, partitions.get(key))) {
        partitions.remove(key);
      }
    }
    write(distinct, partitions);
    Vector[] columns = steps.rows.columns().clone();
    columns[column] = placed.column(0).build();
    return new Steps(steps.rows.withColumns(columns), steps.kinds, steps.events)
        .filter(step -> !columns[column].isNull(step));
  }

  private void build(Entries entries) {
    rows.finish();
    Table table = rows.table();
    store = transaction.freshState(table.id(), GENERATION, name);
    for (Split split : transaction.scan(table.id(), table.schema().fieldIds())) {
      split.read(
          batch -> {
            BytesVector keys = entries.keysOf(batch);
            store.write(ascending(keys, keys), ascending(keys, entries.valuesOf(batch)));
          });
    }
  }

  private Map<ByteBuffer, byte[]> read(BytesVector keys) {
    BytesVector stored = store.get(keys);
    Map<ByteBuffer, byte[]> partitions = new HashMap<>();
    for (int row = 0; row < keys.size(); row++) {
      partitions.put(Steps.keyAt(keys, row), stored.isNull(row) ? null : stored.bytes(row));
    }
    return partitions;
  }

  private void write(BytesVector keys, Map<ByteBuffer, byte[]> partitions) {
    BytesBuilder values = new BytesBuilder(keys.size());
    for (int row = 0; row < keys.size(); row++) {
      byte[] partition = partitions.get(Steps.keyAt(keys, row));
      if (partition == null) {
        values.appendNull();
      } else {
        values.appendBytes(partition);
      }
    }
    store.write(keys, values.build());
  }

  /** One value for each distinct key, in the order of the keys. */
  private static BytesVector ascending(BytesVector keys, BytesVector values) {
    int[] order = KeySorter.order(keys);
    int[] distinct =
        IntStream.range(0, order.length)
            .filter(i -> i == 0 || keys.compare(order[i - 1], keys, order[i]) != 0)
            .map(i -> order[i])
            .toArray();
    return values.gather(distinct, distinct.length);
  }

  private static final class Entries {
    private final int column;
    private final int[] otherKeyColumns;
    private final KeyCodec keyCodec;
    private final KeyCodec valueCodec;

    Entries(TableSchema schema, int column) {
      this.column = column;
      otherKeyColumns =
          Arrays.stream(schema.keyIndexes()).filter(index -> index != column).toArray();
      keyCodec =
          new KeyCodec(
              Arrays.stream(otherKeyColumns)
                  .mapToObj(schema.types()::get)
                  .collect(Collectors.toList()));
      valueCodec = new KeyCodec(List.of(schema.types().get(column)));
    }

    BytesVector keysOf(Batch wholeRows) {
      return keyCodec.encode(wholeRows.select(otherKeyColumns));
    }

    BytesVector valuesOf(Batch wholeRows) {
      return valueCodec.encode(wholeRows.select(column));
    }
  }
}
