package dev.freshet.engine.window;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.plan.WindowReach;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.RowOrder;
import dev.freshet.engine.state.SortedRows;
import java.util.concurrent.atomic.AtomicReference;

/** Reads the stored rows whose results a change can alter, and those that their frames hold. */
final class Surroundings {
  private final RowOrder order;
  private final RowBag stored;
  private final WindowReach reach;
  private final long neighbours;

  Surroundings(Window plan, RowOrder order, RowBag stored) {
    this.order = order;
    this.stored = stored;
    reach = WindowReach.of(plan);
    neighbours = WindowReach.neighbours(plan);
  }

  /** In order, each once. */
  Batch of(SortedRows change) {
    Batch partitionKeys = change.rows().leading(order.groupKeyCount());
    if (reach == WindowReach.WHOLE_PARTITION) {
      return stored.first(partitionKeys, Long.MAX_VALUE);
    }
    BytesVector partitions = stored.keys(partitionKeys);
    BatchBuilder rows = new BatchBuilder(order.types(), 0);
    if (reach == WindowReach.LATER_ROWS) {
      int[] starts = order.groupStarts(change.rows());
      for (int i = 0; i < starts.length - 1; i++) {
        readLater(
            KeyRange.under(partitions.bytes(starts[i])),
            change.rows().slice(starts[i], starts[i] + 1),
            rows);
      }
      return rows.build();
    }
    for (int row = 0; row < partitions.size(); row++) {
      KeyRange partition = KeyRange.under(partitions.bytes(row));
      byte[] key = change.keys().bytes(row);
      stored.scan(
          partition.before(key), StateStore.Direction.BACKWARD, neighbours, rows::appendAll);
      stored.scan(
          partition.from(key), StateStore.Direction.FORWARD, neighbours + 1, rows::appendAll);
    }
    Batch overlapping = rows.build();
    return SortedRows.distinct(stored.keys(overlapping), overlapping);
  }

  /** Starts at a first peer, so that ranks differ from the true ones only by the earlier totals. */
  private void readLater(KeyRange partition, Batch firstChange, BatchBuilder rows) {
    AtomicReference<byte[]> start = new AtomicReference<>(peerKey(firstChange));
    stored.scan(
        partition.before(start.get()),
        StateStore.Direction.BACKWARD,
        neighbours,
        earlier -> start.set(peerKey(earlier.slice(earlier.size() - 1, earlier.size()))));
    stored.scan(
        partition.from(start.get()), StateStore.Direction.FORWARD, Long.MAX_VALUE, rows::appendAll);
  }

  private byte[] peerKey(Batch row) {
    return stored.keys(row.leading(order.peerKeyCount())).bytes(0);
  }
}
