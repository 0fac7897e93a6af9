package dev.freshet.connector.debezium;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.SourceRow;
import io.debezium.relational.RelationalChangeRecordEmitter;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** Turns one connector's records into log entries, on one thread. */
public abstract class RecordTranslator {
  /** What a converter gives for a value that the source left out. It is known by its identity. */
  public static final String UNCHANGED = String.valueOf("unchanged".toCharArray());
  /** What a converter gives in place of throwing, after which Debezium would pass on a NULL. */
  public static final String UNREADABLE = String.valueOf("unreadable".toCharArray());

  private final Map<String, Schema> schemas = new HashMap<>();
  private final Map<String, List<String>> columns = new HashMap<>();
  private boolean isInTransaction;
  private boolean hasChanges;
  private LogEntry firstHalfOfKeyChange;

  /** Where the log is after a record that ends a transaction, or that lies between two. */
  protected abstract LogPosition positionAfter(SourceRecord record);

  /** As {@link SourceTable#toString} gives it. */
  protected abstract String tableOf(Struct source);

  protected abstract LogPosition placeOf(Struct source);

  /** SQL's text for a value that is not null. */
  protected String textOf(Object value) {
    return (String) value;
  }

  protected String nameOf(Field field) {
    return field.name();
  }

  /** Adds the entries for a record of DDL. */
  protected void translateStatement(SourceRecord record, List<LogEntry> entries) {}

  /** Debezium's offset for an acknowledgement, or null if the source takes none. */
  protected Map<String, ?> acknowledgement(LogPosition position) {
    return null;
  }

  /** Throws if a working connection could not have been silent for so long. */
  protected void checkSilence(Duration silence) {}

  final void translate(SourceRecord record, List<LogEntry> entries) {
    Struct value = (Struct) record.value();
    if (value.schema().field("op") != null) {
      translateChange(record, value, entries);
    } else if (value.schema().field("status") != null) {
      isInTransaction = value.getString("status").equals("BEGIN");
      if (!isInTransaction) {
        entries.add(
            new LogEntry(
                hasChanges ? LogEntry.Kind.COMMIT : LogEntry.Kind.PROGRESS, positionAfter(record)));
        hasChanges = false;
      }
    } else if (isInTransaction) {
      // A heartbeat or a CREATE TABLE AS inside a transaction is at no position.
      return;
    } else if (value.schema().field("ddl") != null) {
      translateStatement(record, entries);
    } else {
      entries.add(LogEntry.progress(positionAfter(record)));
    }
  }

  private void translateChange(SourceRecord record, Struct value, List<LogEntry> entries) {
    Struct source = value.getStruct("source");
    if (!isInTransaction) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          placeOf(source)
              + ": the change is part of an XA transaction, which cannot be followed: resnapshot");
    }
    LogEntry entry = LogEntry.truncate(tableOf(source), source.getInt64("ts_ms"), placeOf(source));
    String operation = value.getString("op");
    hasChanges = true;
    if (operation.equals("t")) {
      entries.add(entry);
      return;
    }
    entry.columns = columnsOf(entry.table, value.schema().field("after").schema());
    entry.change =
        operation.equals("d")
            ? EventKind.DELETE
            : operation.equals("u") ? EventKind.UPDATE : EventKind.INSERT;
    entry.row =
        rowOf(value.getStruct(entry.change == EventKind.DELETE ? "before" : "after"), entry);
    if (entry.change == EventKind.UPDATE) {
      entry.before = rowOf(value.getStruct("before"), entry);
    }
    // Debezium splits a change of the key in two, and the second half may need the first's row.
    if (record.headers().lastWithName(RelationalChangeRecordEmitter.PK_UPDATE_NEWKEY_FIELD)
        != null) {
      firstHalfOfKeyChange = entry;
      return;
    }
    if (firstHalfOfKeyChange != null) {
      entry.change = EventKind.UPDATE;
      entry.before = firstHalfOfKeyChange.row;
      firstHalfOfKeyChange = null;
    }
    entries.add(entry);
  }

  private List<String> columnsOf(String table, Schema schema) {
    if (schemas.put(table, schema) != schema) {
      columns.put(table, schema.fields().stream().map(this::nameOf).collect(Collectors.toList()));
    }
    return columns.get(table);
  }

  private SourceRow rowOf(Struct values, LogEntry entry) {
    if (values == null) {
      return null;
    }
    List<Field> fields = values.schema().fields();
    String[] texts = new String[fields.size()];
    BitSet unchanged = new BitSet();
    for (int field = 0; field < texts.length; field++) {
      // A plain get would give a column's default in place of its NULL.
      Object value = values.getWithoutDefault(fields.get(field).name());
      if (value == UNCHANGED) {
        unchanged.set(field);
      } else if (value == UNREADABLE) {
        entry.unreadableColumn = entry.columns.get(field);
      } else if (value != null) {
        texts[field] = textOf(value);
      }
    }
    SourceRow row = SourceRow.of(texts);
    unchanged.stream().forEach(field -> row.set(field, Cell.UNCHANGED, 0, 0));
    return row;
  }
}
