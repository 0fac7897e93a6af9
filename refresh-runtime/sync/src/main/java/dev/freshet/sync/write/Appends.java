package dev.freshet.sync.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.RecordShape;
import java.util.BitSet;

/** The ways of writing that look no row up by its key. Each returns how many rows it added. */
final class Appends {
  private Appends() {}

  /** Makes every event a row, until there is no more room. */
  static int archive(MappedEvents mapped, long room, OnDuplicateKey policy, TargetRows table) {
    int[] taken = new int[mapped.events.size()];
    int count = 0;
    for (int event = 0; event < taken.length && count < room; event++) {
      if (mapped.events.get(event).kind() != EventKind.TOMBSTONE) {
        FreshetException fault = mapped.rows.faultOfWhole(event);
        if (fault != null) {
          mapped.reject(event, fault);
        } else if (mapped.rows.passes(event)) {
          taken[count++] = event;
        }
      }
    }
    TargetRows.Mode mode =
        mapped.mapping.schema().hasKey() ? TargetRows.modeOf(policy) : TargetRows.Mode.APPEND;
    table.write(mode, select(mapped.rows, taken, count));
    return count;
  }

  /** Without a key, a row can be found only by all of its old values. */
  static int replayWithoutKey(MappedEvents mapped, long room, TargetRows table) {
    int size = mapped.events.size();
    int[] added = new int[size];
    int addedCount = 0;
    BitSet deleted = new BitSet();
    BitSet updated = new BitSet();
    for (int event = 0; event < size && addedCount < room; event++) {
      ChangeEvent change = mapped.events.get(event);
      if (change.kind() == EventKind.TOMBSTONE) {
        continue;
      }
      FreshetException fault = faultWithoutKey(mapped, event);
      if (fault != null) {
        mapped.reject(event, fault);
      } else if (change.kind() == EventKind.DELETE) {
        deleted.set(event, mapped.rows.passes(event));
      } else {
        updated.set(event, change.kind() == EventKind.UPDATE && mapped.oldRows().passes(event));
        if (mapped.rows.passes(event)) {
          added[addedCount++] = event;
        }
      }
    }
    if (!deleted.isEmpty()) {
      table.write(TargetRows.Mode.CHANGE, mapped.rows.batch().filter(deleted::get).negate());
    }
    if (!updated.isEmpty()) {
      table.write(TargetRows.Mode.CHANGE, mapped.oldRows().batch().filter(updated::get).negate());
    }
    table.write(TargetRows.Mode.APPEND, select(mapped.rows, added, addedCount));
    return addedCount;
  }

  private static FreshetException faultWithoutKey(MappedEvents mapped, int event) {
    ChangeEvent change = mapped.events.get(event);
    if (change.kind() == EventKind.UPDATE && change.before() == null
        || change.shape() == RecordShape.BARE_KEY) {
      return new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          "the change lacks its old row, and the target has no primary key by which to find it");
    }
    FreshetException fault = mapped.rows.faultOfWhole(event);
    return fault == null && change.kind() == EventKind.UPDATE
        ? mapped.oldRows().faultOfWhole(event)
        : fault;
  }

  private static Batch select(MappedEvents.Image image, int[] events, int count) {
    return count == events.length ? image.batch() : image.batch().gather(events, count);
  }
}
