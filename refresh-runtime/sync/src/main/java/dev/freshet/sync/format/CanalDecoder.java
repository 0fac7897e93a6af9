package dev.freshet.sync.format;

import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.FixedBuilder;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.JsonTape;
import dev.freshet.sync.record.Recent;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SourceRow;
import dev.freshet.sync.record.SqlText;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Canal's flat messages. Each holds the rows of one statement, with every value as text. */
final class CanalDecoder extends RecordDecoder {
  private final JsonTape json = new JsonTape();
  private final Map<String, JsonRows> rowsBySchema = new Recent<>();
  private final ZoneId sourceZone;

  /** The zone is the one in which Canal spelled TIMESTAMP columns. */
  CanalDecoder(ZoneId sourceZone) {
    this.sourceZone = sourceZone;
  }

  @Override
  void read(RawRecord record, List<ChangeEvent> events) {
    if (record.data == null) {
      return;
    }
    json.parse(record.data, record.from, record.to);
    EventKind kind = json.cell(0) == Cell.NULL ? null : kind();
    if (kind == null) {
      return;
    }
    JsonRows rows = rowsBySchema.computeIfAbsent(schemaText(), unknown -> newRows());
    rows.beginRecord();
    long millis = json.wholeNumber(json.member(0, "ts"), record.timeMillis());
    millis = json.wholeNumber(json.member(0, "es"), millis);
    if (kind == EventKind.TRUNCATE) {
      events.add(new ChangeEvent(kind, rows.shape(), null, null, millis, record));
      return;
    }
    int data = json.member(0, "data");
    int[] newRows = json.children(data);
    int[] oldRows = json.children(json.member(0, "old"));
    if (json.cell(data) != Cell.ARRAY
        || Arrays.stream(newRows).anyMatch(row -> json.cell(row) != Cell.OBJECT)) {
      throw malformed("field data: it is not a list of rows");
    }
    for (int i = 0; i < newRows.length; i++) {
      SourceRow row = rows.read(json, newRows[i]);
      boolean hasOld =
          kind == EventKind.UPDATE && i < oldRows.length && json.cell(oldRows[i]) == Cell.OBJECT;
      SourceRow before = hasOld ? completed(rows.read(json, oldRows[i]), row) : null;
      events.add(new ChangeEvent(kind, rows.shape(), before, row, millis, record));
    }
  }

  /** Null for a statement that changes no rows, such as an ALTER. */
  private EventKind kind() {
    String type = member("type").toUpperCase(Locale.ROOT);
    switch (type) {
      case "INSERT":
        return EventKind.INSERT;
      case "INIT":
        return EventKind.SNAPSHOT;
      case "UPDATE":
        return EventKind.UPDATE;
      case "DELETE":
        return EventKind.DELETE;
      case "TRUNCATE":
        return EventKind.TRUNCATE;
      default:
        if (member("isDdl").equals("true") || type.equals("QUERY")) {
          return null;
        }
        throw malformed(
            "field type: \"" + type + "\" is not one of Canal's INSERT, UPDATE and DELETE");
    }
  }

  /** An old row lists only the fields that changed. */
  private static SourceRow completed(SourceRow old, SourceRow row) {
    for (int field = 0; field < row.size(); field++) {
      if (old.cell(field) == Cell.ABSENT) {
        old.set(field, row.cell(field), row.start(field), row.end(field));
      }
    }
    return old;
  }

  private String schemaText() {
    return member("table") + '\n' + member("pkNames") + '\n' + member("mysqlType");
  }

  private JsonRows newRows() {
    Map<String, SourceField> fields = new LinkedHashMap<>();
    for (int type : json.children(json.member(0, "mysqlType"))) {
      String name = json.text(type - 1);
      fields.put(name, field(name, MysqlTypes.parse(Objects.toString(json.text(type), ""))));
    }
    List<String> key = new ArrayList<>();
    for (int name : json.children(json.member(0, "pkNames"))) {
      key.add(Objects.toString(json.text(name), ""));
    }
    String table = json.text(json.member(0, "table"));
    return new JsonRows(
        new RecordShape(RecordShape.Rigour.LOOSE, table, new ArrayList<>(fields.values()), key),
        Encoding.SQL);
  }

  private SourceField field(String name, SqlType type) {
    switch (type.kind()) {
      case BYTEA:
        return SourceField.declared(
            name,
            type,
            (cell, text, wanted) -> SqlText.bytes(text.getBytes(StandardCharsets.ISO_8859_1)));
      case DATE:
      case TIMESTAMP:
      case TIMESTAMPTZ:
        TextForm local = TextForm.of(type, sourceZone);
        return SourceField.declared(
            name,
            type,
            (cell, text, wanted) -> text.startsWith("0000-00-00") ? null : respell(local, text));
      default:
        return SourceField.declared(name, type, Encoding.SQL);
    }
  }

  /** Gives an instant its offset. */
  private static String respell(TextForm form, String text) {
    FixedBuilder value = new FixedBuilder(1);
    form.parse(text, value);
    return form.format(value.build(), 0);
  }

  private String member(String name) {
    return Objects.toString(json.text(json.member(0, name)), "");
  }
}
