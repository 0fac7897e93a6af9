package dev.freshet.sync.write;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.Vector;
import dev.freshet.storage.OnDuplicateKey;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.sync.mapping.ColumnValues;
import dev.freshet.sync.record.EventKind;
import java.util.BitSet;

/** Repeats events on a table with a primary key. */
final class KeyedReplay {
  private final MappedEvents mapped;
  private final TableSchema schema;
  private final int[] keyColumns;
  /** The key's column that an old row may not tell, and that must then be looked up; or -1. */
  private final int movingColumn;

  private final Steps.Kind[] kinds;
  private final int[] events;
  private int count;
  private int rowsTaken;
  /** The steps whose key is that of the event's old row. */
  private final BitSet fromOldRow = new BitSet();
  /** The steps whose moving column is not known. */
  private final BitSet unplaced = new BitSet();

  KeyedReplay(MappedEvents mapped, int movingColumn, long room) {
    this.mapped = mapped;
    this.schema = mapped.mapping.schema();
    this.keyColumns = schema.keyIndexes();
    this.movingColumn = movingColumn;
    kinds = new Steps.Kind[2 * mapped.events.size()];
    events = new int[kinds.length];
    for (int event = 0; event < mapped.events.size() && rowsTaken < room; event++) {
      FreshetException fault =
          mapped.events.get(event).kind().removesARow() ? delete(event) : store(event);
      if (fault != null) {
        mapped.reject(event, fault);
      }
    }
  }

  /** Returns how many rows it tried to store. */
  int writeTo(TargetRows table, PartitionIndex partitions, OnDuplicateKey policy) {
    Steps planned = new Steps(stepRows(), kinds, events);
    Steps steps = movingColumn < 0 ? planned : partitions.place(planned, movingColumn);
    boolean onlyInserts = !steps.any(step -> steps.kinds[step] != Steps.Kind.INSERT);
    if (onlyInserts && !steps.any(step -> isPartial(steps, step))) {
      table.write(TargetRows.modeOf(policy), steps.rows);
    } else if (policy == OnDuplicateKey.IGNORE || steps.any(step -> isPartial(steps, step))) {
      Batch stored = table.lookUp(steps.rows);
      table.write(TargetRows.Mode.OVERWRITE, new StoredRowFold(mapped, steps, stored).run(policy));
    } else {
      table.write(TargetRows.Mode.OVERWRITE, steps.weighted());
    }
    return rowsTaken;
  }

  private boolean isPartial(Steps steps, int step) {
    return steps.kinds[step] == Steps.Kind.UPDATE_IF_STORED
        || !steps.kinds[step].removes() && mapped.rows.unchangedColumn(steps.events[step], 0) >= 0;
  }

  private FreshetException delete(int event) {
    FreshetException fault = keyFault(event);
    if (fault == null) {
      unplaced.set(count, movingColumn >= 0 && !mapped.rows.tells(movingColumn, event));
      add(Steps.Kind.DELETE, event);
    }
    return mapped.events.get(event).kind() == EventKind.TOMBSTONE ? null : fault;
  }

  private FreshetException store(int event) {
    FreshetException fault = mapped.rows.fault(event);
    boolean isUpdate = mapped.events.get(event).kind() == EventKind.UPDATE;
    boolean passes = mapped.rows.passes(event);
    fault = fault == null && (isUpdate || passes) ? keyFault(event) : fault;
    if (fault != null) {
      return fault;
    }
    if (isUpdate) {
      removeOldRow(event, passes ? Steps.Kind.MOVE_OUT : Steps.Kind.DELETE);
    }
    if (passes) {
      boolean ifStored = mapped.rows.passesAsBefore(event);
      add(
          ifStored ? Steps.Kind.UPDATE_IF_STORED : isUpdate ? Steps.Kind.UPDATE : Steps.Kind.INSERT,
          event);
      rowsTaken++;
    }
    return null;
  }

  /** A row that keeps its key needs no step to move out. */
  private void removeOldRow(int event, Steps.Kind kind) {
    boolean hasOldKey = mapped.events.get(event).before() != null;
    boolean keyDiffers = false;
    for (int column : keyColumns) {
      boolean isTold = hasOldKey && mapped.oldRows().tells(column, event);
      hasOldKey &= isTold || column == movingColumn;
      keyDiffers |= isTold && differs(column, event);
    }
    boolean isUnplaced =
        movingColumn >= 0 && !(hasOldKey && mapped.oldRows().tells(movingColumn, event));
    if (kind == Steps.Kind.DELETE || hasOldKey && keyDiffers || isUnplaced) {
      fromOldRow.set(count, hasOldKey);
      unplaced.set(count, isUnplaced);
      add(kind, event);
    }
  }

  private boolean differs(int column, int event) {
    Vector before = mapped.oldRows().column(column).vector();
    return !before.holdsTheSame(event, mapped.rows.column(column).vector(), event);
  }

  private FreshetException keyFault(int event) {
    for (int column : keyColumns) {
      ColumnValues values = mapped.rows.column(column);
      if (values.isUnchanged(event)) {
        return mapped.rows.notSent(column);
      }
      if (column != movingColumn
          && (values.vector().isNull(event) || values.error(event) != null)) {
        return values.error(event) != null
            ? values.error(event)
            : new FreshetException(
                    SqlState.NOT_NULL_VIOLATION,
                    "the change has no value for this part of the primary key")
                .in("column " + schema.columns().get(column).name());
      }
    }
    return null;
  }

  private void add(Steps.Kind kind, int event) {
    kinds[count] = kind;
    events[count++] = event;
  }

  private Batch stepRows() {
    Batch rows = mapped.rows.batch();
    if (fromOldRow.isEmpty() && unplaced.isEmpty()) {
      return count == rows.size() ? rows : rows.gather(events, count);
    }
    Batch oldKeys = mapped.oldRows().keys();
    BatchBuilder steps = new BatchBuilder(schema.types(), count);
    for (int step = 0; step < count; step++) {
      for (int column = 0; column < rows.width(); column++) {
        if (column == movingColumn && unplaced.get(step)) {
          steps.column(column).appendNull();
        } else {
          steps
              .column(column)
              .append((fromOldRow.get(step) ? oldKeys : rows).column(column), events[step]);
        }
      }
      steps.endRow(1);
    }
    return steps.build();
  }
}
