package dev.freshet.sync.format;

import dev.freshet.data.error.FreshetException;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.JsonTape;
import dev.freshet.sync.record.Recent;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SourceRow;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Debezium's envelopes, as Kafka Connect's JSON converter writes them, with or without schemas. */
final class DebeziumDecoder extends RecordDecoder {
  private static final byte[] SCHEMA = utf8("schema");
  private static final byte[] PAYLOAD = utf8("payload");
  private static final byte[] BEFORE = utf8("before");
  private static final byte[] AFTER = utf8("after");
  private static final byte[] SOURCE = utf8("source");
  private static final byte[] OPERATION = utf8("op");
  private static final byte[] TIME = utf8("ts_ms");
  private static final byte[] TABLE = utf8("table");

  private final JsonTape json = new JsonTape();
  private final Map<ByteBuffer, Tables> tablesBySchema = new Recent<>();
  private final Tables withoutSchema = new Tables(List.of());

  /** A schema is most of a message. What precedes the last one's payload is not parsed again. */
  private byte[] lastPrefix;

  private Tables lastTables = withoutSchema;
  private JsonRows lastRows;
  /** The last event, if it was a delete, and its source block. */
  private ChangeEvent lastDelete;

  private byte[] lastDeleteSource;

  @Override
  void read(RawRecord record, List<ChangeEvent> events) {
    int envelope = record.data == null ? JsonTape.MISSING : parse(record);
    if (json.cell(envelope) == Cell.NULL || envelope == JsonTape.MISSING) {
      readTombstone(record, events);
      return;
    }
    EventKind kind = kindOf(envelope);
    if (kind != null) {
      ChangeEvent event = event(kind, envelope, record);
      events.add(event);
      lastDelete = kind == EventKind.DELETE ? event : null;
    }
  }

  /** Returns the envelope. */
  private int parse(RawRecord record) {
    byte[] data = record.data;
    int payloadStart = lastPrefix == null ? record.to : record.from + lastPrefix.length;
    if (payloadStart < record.to
        && data[record.to - 1] == '}'
        && Arrays.equals(data, record.from, payloadStart, lastPrefix, 0, lastPrefix.length)) {
      try {
        json.parse(data, payloadStart, record.to - 1);
        return 0;
      } catch (FreshetException e) {
        // Either more follows the payload, or the full parse will say where the fault is.
        lastPrefix = null;
      }
    }
    json.parse(data, record.from, record.to);
    int payload = json.member(0, PAYLOAD);
    int schema = json.member(0, SCHEMA);
    lastPrefix = null;
    lastTables = withoutSchema;
    if (payload != JsonTape.MISSING && json.cell(schema) == Cell.OBJECT) {
      lastTables =
          tablesBySchema.computeIfAbsent(
              ByteBuffer.wrap(json.spelling(schema)),
              unknown -> new Tables(new ConnectSchema(json).rowFields(schema)));
      if (schema < payload) {
        lastPrefix = Arrays.copyOfRange(data, record.from, json.start(payload));
      }
    }
    return payload == JsonTape.MISSING ? 0 : payload;
  }

  /** Null for a message that changes no row. */
  private EventKind kindOf(int envelope) {
    int operation = json.member(envelope, OPERATION);
    boolean isLetter =
        json.cell(operation) == Cell.TEXT && json.end(operation) - json.start(operation) == 1;
    switch (isLetter ? json.data()[json.start(operation)] | 0x20 : 0) {
      case 'c':
        return EventKind.INSERT;
      case 'r':
        return EventKind.SNAPSHOT;
      case 'u':
        return EventKind.UPDATE;
      case 'd':
        return EventKind.DELETE;
      case 't':
        return EventKind.TRUNCATE;
      case 'm':
        return null;
      default:
        throw malformed(
            operation == JsonTape.MISSING
                ? "the record has no field \"op\", so it is not one of Debezium's change events"
                : "field op: \"" + json.text(operation) + "\" is not one of c, r, u, d and t");
    }
  }

  private ChangeEvent event(EventKind kind, int envelope, RawRecord record) {
    int source = json.member(envelope, SOURCE);
    long millis = json.wholeNumber(json.member(envelope, TIME), record.timeMillis());
    millis = json.wholeNumber(json.member(source, TIME), millis);
    JsonRows rows = lastTables.rowsOf(json.member(source, TABLE));
    lastRows = rows;
    rows.beginRecord();
    SourceRow after = image(rows, json.member(envelope, AFTER));
    SourceRow before = image(rows, json.member(envelope, BEFORE));
    boolean isPartial =
        after != null && kind != EventKind.SNAPSHOT && UnavailableValues.mark(after);
    if (before != null) {
      UnavailableValues.mark(before);
    }
    if (kind == EventKind.DELETE || isPartial) {
      byte[] position = source == JsonTape.MISSING ? null : json.spelling(source);
      if (kind == EventKind.INSERT && continuesDelete(rows, position)) {
        // A changed key comes as a delete and a create, and only the old row has the large values.
        return new ChangeEvent(
            EventKind.UPDATE, rows.shape(), lastDelete.row(), after, millis, record);
      }
      lastDeleteSource = position;
    }
    if (record.key() != null && rows.shape().key().isEmpty()) {
      learnKey(rows, record.key());
    }
    if (kind == EventKind.DELETE) {
      SourceRow row = before == null ? keyRow(rows, record.key()) : before;
      if (row == null) {
        throw malformed("field before: a delete has neither its old row nor a message key");
      }
      return new ChangeEvent(kind, rows.shape(), null, row, millis, record);
    }
    if (after == null && kind != EventKind.TRUNCATE) {
      throw malformed("field after: the new row is missing");
    }
    return new ChangeEvent(kind, rows.shape(), before, after, millis, record);
  }

  private boolean continuesDelete(JsonRows rows, byte[] position) {
    return lastDelete != null
        && lastDelete.shape().isRelatedTo(rows.shape())
        && Arrays.equals(position, lastDeleteSource);
  }

  /** After compaction, a tombstone may be all that is left of a delete. */
  private void readTombstone(RawRecord record, List<ChangeEvent> events) {
    byte[] key = record.key();
    if (key == null
        || lastDelete != null && Arrays.equals(key, ((RawRecord) lastDelete.origin()).key())) {
      return;
    }
    int object = parseKey(key);
    if (object != JsonTape.MISSING) {
      int schema = object == 0 ? JsonTape.MISSING : json.member(0, SCHEMA);
      JsonRows rows =
          lastRows != null
              ? lastRows
              : new Tables(new ConnectSchema(json).fields(schema)).rowsOf(JsonTape.MISSING);
      SourceRow row = rows.read(json, object);
      events.add(
          new ChangeEvent(
              EventKind.TOMBSTONE, rows.shape(), null, row, record.timeMillis(), record));
    }
  }

  private SourceRow image(JsonRows rows, int value) {
    if (json.cell(value) == Cell.OBJECT) {
      return rows.read(json, value);
    }
    if (json.text(value) != null) {
      throw malformed("field " + json.text(value - 1) + ": the row is not a JSON object");
    }
    return null;
  }

  private SourceRow keyRow(JsonRows rows, byte[] key) {
    int object = parseKey(key);
    return object == JsonTape.MISSING ? null : rows.read(json, object);
  }

  private void learnKey(JsonRows rows, byte[] key) {
    int[] values = json.children(parseKey(key));
    if (values.length > 0) {
      rows.setKey(
          Arrays.stream(values)
              .mapToObj(value -> json.text(value - 1))
              .collect(Collectors.toList()));
    }
  }

  /** The object of the key's fields, or none if the key was written in another way. */
  private int parseKey(byte[] key) {
    if (key == null || key.length == 0 || key[0] != '{') {
      return JsonTape.MISSING;
    }
    json.parse(key, 0, key.length);
    int payload = json.member(0, PAYLOAD);
    return json.cell(payload) == Cell.OBJECT ? payload : 0;
  }

  /** The tables whose messages have one schema, or none. */
  private final class Tables {
    private final List<SourceField> fields;
    private final Map<String, JsonRows> rowsByTable = new Recent<>();
    private byte[] lastName;
    private JsonRows rowsOfLastName;

    Tables(List<SourceField> fields) {
      this.fields = fields;
    }

    JsonRows rowsOf(int table) {
      if (table == JsonTape.MISSING) {
        return rowsByTable.computeIfAbsent(null, this::newRows);
      }
      if (lastName == null || !json.isSpelled(table, lastName)) {
        rowsOfLastName = rowsByTable.computeIfAbsent(json.text(table), this::newRows);
        lastName = json.spelling(table);
      }
      return rowsOfLastName;
    }

    private JsonRows newRows(String table) {
      return new JsonRows(
          new RecordShape(RecordShape.Rigour.LOOSE, table, fields, List.of()),
          JsonEncoding.DEBEZIUM);
    }
  }
}
