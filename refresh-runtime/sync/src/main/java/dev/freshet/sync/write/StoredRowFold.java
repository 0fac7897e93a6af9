package dev.freshet.sync.write;

import dev.freshet.data.key.KeyCodec;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.locator.PrimaryKey;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs steps whose outcome depends on the stored rows: those that lack unchanged values, and those
 * that may be ignored. A row is known by where each of its values is, among the stored rows and
 * those of the steps.
 */
final class StoredRowFold {
  private final MappedEvents mapped;
  private final Steps steps;
  private final Batch all;
  private final int firstStep;
  private final BytesVector keys;
  private final Map<ByteBuffer, int[]> current = new HashMap<>();
  private final Map<ByteBuffer, int[]> removed = new HashMap<>();
  private final Map<ByteBuffer, Integer> lastRemovals = new HashMap<>();
  private final BatchBuilder outcome;

  StoredRowFold(MappedEvents mapped, Steps steps, Batch stored) {
    TableSchema schema = mapped.mapping.schema();
    PrimaryKey key = new PrimaryKey(schema);
    this.mapped = mapped;
    this.steps = steps;
    all = BatchBuilder.concat(schema.types(), List.of(stored, steps.rows));
    firstStep = stored.size();
    keys = new KeyCodec(key.types()).encode(key.of(all));
    outcome = new BatchBuilder(schema.types(), steps.size());
    for (int row = 0; row < firstStep; row++) {
      current.put(Steps.keyAt(keys, row), whole(row));
    }
    for (int step = 0; step < steps.size(); step++) {
      if (steps.kinds[step] == Steps.Kind.DELETE) {
        lastRemovals.put(keyOf(step), step);
      }
    }
  }

  /** Whole rows to store, and keys to delete with the weight -1, in order. */
  Batch run(OnDuplicateKey policy) {
    for (int step = 0; step < steps.size(); step++) {
      ByteBuffer key = keyOf(step);
      if (steps.kinds[step].removes()) {
        Optional.ofNullable(current.remove(key)).ifPresent(row -> removed.put(key, row));
        outcome.append(all, firstStep + step, -1);
        continue;
      }
      boolean hasMoved = step > 0 && steps.kinds[step - 1] == Steps.Kind.MOVE_OUT;
      boolean isNewHere = hasMoved || steps.kinds[step] == Steps.Kind.INSERT;
      if (!(policy == OnDuplicateKey.IGNORE && isNewHere && current.containsKey(key))) {
        int[] previous = hasMoved ? removed.get(keyOf(step - 1)) : null;
        store(step, previous == null ? current.get(key) : previous);
      }
    }
    return outcome.build();
  }

  private void store(int step, int[] previous) {
    int event = steps.events[step];
    int unchanged = mapped.rows.unchangedColumn(event, 0);
    if (previous == null && steps.kinds[step] == Steps.Kind.UPDATE_IF_STORED) {
      return;
    }
    if (previous == null && unchanged >= 0) {
      // A redelivered update of a row that has gone since is followed by its delete.
      if (lastRemovals.getOrDefault(keyOf(step), -1) < step) {
        mapped.reject(event, mapped.rows.notSent(unchanged));
      }
      return;
    }
    int[] row = whole(firstStep + step);
    for (; unchanged >= 0; unchanged = mapped.rows.unchangedColumn(event, unchanged + 1)) {
      row[unchanged] = previous[unchanged];
    }
    current.put(keyOf(step), row);
    for (int column = 0; column < row.length; column++) {
      outcome.column(column).append(all.column(column), row[column]);
    }
    outcome.endRow(1);
  }

  private ByteBuffer keyOf(int step) {
    return Steps.keyAt(keys, firstStep + step);
  }

  private int[] whole(int row) {
    int[] places = new int[all.width()];
    Arrays.fill(places, row);
    return places;
  }
}
