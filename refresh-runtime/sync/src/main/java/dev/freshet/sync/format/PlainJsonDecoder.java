package dev.freshet.sync.format;

import dev.freshet.data.value.Utf8;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.JsonTape;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceRow;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Objects that are rows. A tombstone deletes the row that its message's key names. */
final class PlainJsonDecoder extends RecordDecoder {
  private final JsonTape json = new JsonTape();
  private final JsonRows rows = JsonRows.withoutSchema(null, JsonEncoding.PLAIN);

  @Override
  void read(RawRecord record, List<ChangeEvent> events) {
    rows.beginRecord();
    if (record.data != null) {
      json.parse(record.data, record.from, record.to);
    }
    if (record.data == null || json.cell(0) == Cell.NULL) {
      if (record.key() != null) {
        events.add(delete(record));
      }
    } else if (json.cell(0) == Cell.ARRAY) {
      for (int element : json.children(0)) {
        events.add(insert(element, record));
      }
    } else {
      events.add(insert(0, record));
    }
  }

  private ChangeEvent insert(int object, RawRecord record) {
    if (json.cell(object) != Cell.OBJECT) {
      throw malformed("the record is not a JSON object");
    }
    SourceRow row = rows.read(json, object);
    return ChangeEvent.insert(rows.shape(), row, record.timeMillis(), record);
  }

  private ChangeEvent delete(RawRecord record) {
    byte[] key = record.key();
    if (key.length > 0 && key[0] == '{') {
      json.parse(key, 0, key.length);
      SourceRow row = rows.read(json, 0);
      return new ChangeEvent(
          EventKind.DELETE, rows.shape(), null, row, record.timeMillis(), record);
    }
    SourceRow row = SourceRow.of(bareKey(key));
    return new ChangeEvent(
        EventKind.DELETE, RecordShape.BARE_KEY, null, row, record.timeMillis(), record);
  }

  private String bareKey(byte[] key) {
    if (key.length > 0 && key[0] == '"') {
      json.parse(key, 0, key.length);
      return json.text(0);
    }
    Utf8.check(key, 0, key.length);
    return new String(key, StandardCharsets.UTF_8);
  }
}
