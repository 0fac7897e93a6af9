package dev.freshet.engine.window;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.data.vector.Vector;
import dev.freshet.engine.hash.Comparables;
import dev.freshet.engine.plan.Window;
import dev.freshet.engine.state.RowBag;
import dev.freshet.engine.state.RowOrder;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;

/**
 * Reads around changes for frames that are bounded by value. A row's extent runs from the least to
 * the greatest of its order key and its bounds, and moves on with the key. Wanted are the rows
 * whose extent holds a changed row, and the rows within their extents.
 */
final class NearbyValues {
  private static final int FIRST_PAGE_ROWS = 8;

  private final Window plan;
  private final RowOrder order;
  private final RowBag stored;
  private final Set<Integer> boundColumns = new TreeSet<>();

  NearbyValues(Window plan, RowOrder order, RowBag stored) {
    this.plan = plan;
    this.order = order;
    this.stored = stored;
    plan.calls()
        .forEach(
            call ->
                boundColumns.addAll(
                    call.columns().subList(call.arguments().size(), call.columns().size())));
  }

  /** Reads around one partition's sorted changes, each row once but in no order. */
  void read(KeyRange partition, Batch changedRows, BatchBuilder found) {
    Extents changes = new Extents(changedRows);
    KeyRange unread = partition;
    int next = 0;
    while (next < changedRows.size() && unread != null) {
      byte[] start = changes.keys[next];
      walk(unread.before(start), StateStore.Direction.BACKWARD, new Earlier(changes, next), found);
      Later later = new Later(changes, next);
      byte[] stoppedAt = walk(unread.from(start), StateStore.Direction.FORWARD, later, found);
      unread = stoppedAt == null ? null : partition.from(stoppedAt);
      next = later.nextChange;
    }
  }

  /**
   * Takes rows while they are wanted. Returns the key of the first that is not, if there is one.
   */
  private byte[] walk(
      KeyRange range, StateStore.Direction direction, Want want, BatchBuilder found) {
    KeyRange rest = range;
    for (long pageRows = FIRST_PAGE_ROWS; ; pageRows *= 2) {
      BatchBuilder builder = new BatchBuilder(order.types(), 0);
      stored.scan(rest, direction, pageRows, builder::appendAll);
      Batch page = builder.build();
      Extents extents = new Extents(page);
      for (int row = 0; row < page.size(); row++) {
        if (!want.takes(extents, row)) {
          return extents.keys[row];
        }
        found.append(page, row, page.weight(row));
      }
      if (page.size() < pageRows) {
        return null;
      }
      byte[] last = stored.keys(page.slice(page.size() - 1, page.size())).bytes(0);
      rest =
          direction == StateStore.Direction.FORWARD
              ? rest.from(Arrays.copyOf(last, last.length + 1))
              : rest.before(last);
    }
  }

  private static boolean atMost(byte[] key, byte[] other) {
    return Arrays.compareUnsigned(key, other) <= 0;
  }

  private static byte[] least(byte[] key, byte[] other) {
    return atMost(key, other) ? key : other;
  }

  private static byte[] greatest(byte[] key, byte[] other) {
    return atMost(key, other) ? other : key;
  }

  private interface Want {
    boolean takes(Extents rows, int row);
  }

  /** Going back from a change. */
  private static final class Earlier implements Want {
    private final byte[] changed;
    private byte[] limit;

    Earlier(Extents changes, int change) {
      changed = changes.keys[change];
      limit = changes.lows[change];
    }

    @Override
    public boolean takes(Extents rows, int row) {
      if (atMost(changed, rows.highs[row])) {
        limit = least(limit, rows.lows[row]);
      }
      return atMost(limit, rows.keys[row]);
    }
  }

  /** Going on from a change, and from the later ones that it passes on its way. */
  private static final class Later implements Want {
    private final Extents changes;
    private int nextChange;
    private byte[] limit;

    Later(Extents changes, int change) {
      this.changes = changes;
      limit = changes.highs[change];
      nextChange = change + 1;
    }

    @Override
    public boolean takes(Extents rows, int row) {
      while (nextChange < changes.keys.length && atMost(changes.keys[nextChange], rows.keys[row])) {
        limit = greatest(limit, changes.highs[nextChange++]);
      }
      if (atMost(rows.lows[row], changes.keys[nextChange - 1])) {
        limit = greatest(limit, rows.highs[row]);
      }
      return atMost(rows.keys[row], limit);
    }
  }

  /** For each row, the stored prefixes of its order key and of the two ends of its extent. */
  private final class Extents {
    private final byte[][] keys;
    private final byte[][] lows;
    private final byte[][] highs;

    Extents(Batch rows) {
      keys = new byte[rows.size()][];
      Arrays.setAll(keys, stored.keys(rows.leading(order.peerKeyCount()))::bytes);
      lows = keys.clone();
      highs = keys.clone();
      for (int column : boundColumns) {
        Vector values =
            Comparables.of(plan.types().get(column), order.restore(rows).column(column));
        BytesVector bounds =
            stored.keys(rows.leading(order.groupKeyCount()).beside(Batch.of(rows.size(), values)));
        Arrays.setAll(lows, row -> least(lows[row], bounds.bytes(row)));
        Arrays.setAll(highs, row -> greatest(highs[row], bounds.bytes(row)));
      }
    }
  }
}
