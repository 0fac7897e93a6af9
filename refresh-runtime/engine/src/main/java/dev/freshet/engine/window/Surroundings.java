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
  private final int firstRows;
  private final NearbyValues nearbyValues;

  Surroundings(Window plan, RowOrder order, RowBag stored) {
    this.order = order;
    this.stored = stored;
    reach = WindowReach.of(plan);
    neighbours = WindowReach.neighbours(plan);
    firstRows = WindowReach.firstRows(plan);
    nearbyValues = new NearbyValues(plan, order, stored);
  }

  /** In order, each once. */
  Batch of(Batch sortedChange) {
    if (reach == WindowReach.WHOLE_PARTITION) {
      return stored.first(sortedChange.leading(order.groupKeyCount()), Long.MAX_VALUE);
    }
    BatchBuilder found = new BatchBuilder(order.types(), 0);
    int[] starts = order.groupStarts(sortedChange);
    for (int i = 0; i < starts.length - 1; i++) {
      Batch changes = sortedChange.slice(starts[i], starts[i + 1]);
      KeyRange partition = KeyRange.under(firstKey(changes.leading(order.groupKeyCount())));
      if (reach == WindowReach.NEIGHBOURS) {
        readNeighbours(partition, changes, found);
      } else if (reach == WindowReach.LATER_ROWS) {
        readLater(partition, changes, found);
      } else {
        nearbyValues.read(partition, changes, found);
      }
    }
    Batch overlapping = found.build();
    return SortedRows.distinct(stored.keys(overlapping), overlapping);
  }

  private void readNeighbours(KeyRange partition, Batch changes, BatchBuilder found) {
    BytesVector keys = stored.keys(changes);
    for (int row = 0; row < keys.size(); row++) {
      byte[] key = keys.bytes(row);
      stored.scan(
          partition.before(key), StateStore.Direction.BACKWARD, neighbours, found::appendAll);
      stored.scan(
          partition.from(key), StateStore.Direction.FORWARD, neighbours + 1, found::appendAll);
    }
  }

  /** Starts at a first peer, so that ranks differ from the true ones only by the earlier totals. */
  private void readLater(KeyRange partition, Batch changes, BatchBuilder found) {
    int peerKeys = order.peerKeyCount();
    AtomicReference<byte[]> start = new AtomicReference<>(firstKey(changes.leading(peerKeys)));
    stored.scan(
        partition.before(start.get()),
        StateStore.Direction.BACKWARD,
        neighbours,
        earlier ->
            start.set(
                firstKey(earlier.slice(earlier.size() - 1, earlier.size()).leading(peerKeys))));
    stored.scan(
        partition.before(start.get()), StateStore.Direction.FORWARD, firstRows, found::appendAll);
    stored.scan(
        partition.from(start.get()),
        StateStore.Direction.FORWARD,
        Long.MAX_VALUE,
        found::appendAll);
  }

  private byte[] firstKey(Batch rows) {
    return stored.keys(rows.slice(0, 1)).bytes(0);
  }
}
