package dev.freshet.sync.format;

import dev.freshet.data.csv.CsvHeader;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.JsonTape;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SourceRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns JSON objects into rows of one shape, which grows with each new field. */
final class JsonRows {
  private static final int MAX_FIELDS = 2 * TableSchema.MAX_COLUMNS;

  private final RecordShape declared;
  private final Encoding encoding;
  private RecordShape shape;
  private final Map<String, Integer> fieldsByName = new HashMap<>();
  private final Map<String, Integer> fieldsByFoldedName = new HashMap<>();
  /** The fields whose type is a guess, because they have been null so far. */
  private final BitSet valueless = new BitSet();
  /** Most objects have the names of the one before, in the same order. */
  private final List<byte[]> lastNames = new ArrayList<>();

  private int[] lastFields = new int[16];

  /** The encoding is that of the fields that the shape lacks. */
  JsonRows(RecordShape declared, Encoding encoding) {
    this.declared = declared;
    this.encoding = encoding;
    reset();
  }

  static JsonRows withoutSchema(String table, Encoding encoding) {
    return new JsonRows(
        new RecordShape(RecordShape.Rigour.LOOSE, table, List.of(), List.of()), encoding);
  }

  /** It fits every row read since {@link #beginRecord}. */
  RecordShape shape() {
    return shape;
  }

  void setKey(List<String> key) {
    shape = shape.withKey(key);
  }

  /** Records whose names are data, such as dates, would make the shape grow for ever. */
  void beginRecord() {
    if (shape.fields().size() > declared.fields().size() + TableSchema.MAX_COLUMNS) {
      reset();
    }
  }

  SourceRow read(JsonTape json, int object) {
    SourceRow row = new SourceRow(json.data(), shape.fields().size());
    int position = 0;
    for (int name = object + 1; name < json.next(object); name = json.next(name + 1)) {
      int field = fieldAt(position++, json, name);
      Cell cell = json.cell(name + 1);
      if (cell != Cell.NULL && valueless.get(field)) {
        observe(field, cell);
      }
      cell = row.cell(field) == Cell.ABSENT ? cell : Cell.REPEATED;
      row.set(field, cell, json.start(name + 1), json.end(name + 1));
    }
    return row;
  }

  private void reset() {
    shape =
        new RecordShape(
            declared.rigour(), declared.table().orElse(null), declared.fields(), declared.key());
    fieldsByName.clear();
    fieldsByFoldedName.clear();
    valueless.clear();
    lastNames.clear();
    shape.fields().forEach(field -> fieldsByName.put(field.name(), fieldsByName.size()));
  }

  private int fieldAt(int position, JsonTape json, int name) {
    if (position < lastNames.size() && json.isSpelled(name, lastNames.get(position))) {
      return lastFields[position];
    }
    int field = fieldNamed(json.text(name));
    if (position < lastNames.size()) {
      lastNames.set(position, json.spelling(name));
    } else {
      lastNames.add(json.spelling(name));
      lastFields =
          position < lastFields.length ? lastFields : Arrays.copyOf(lastFields, position * 2);
    }
    lastFields[position] = field;
    return field;
  }

  private int fieldNamed(String name) {
    Integer known = fieldsByName.get(name);
    if (known != null) {
      return known;
    }
    int next = shape.fields().size();
    if (next == MAX_FIELDS) {
      throw new FreshetException(SqlState.LIMIT_EXCEEDED, "the record has too many fields");
    }
    int field = fieldsByFoldedName.computeIfAbsent(CsvHeader.folded(name), absent -> next);
    if (field == next) {
      fieldsByName.put(name, field);
      valueless.set(field);
      shape = shape.with(field, SourceField.observed(name, SqlType.TEXT, encoding));
    }
    return field;
  }

  private void observe(int field, Cell cell) {
    valueless.clear(field);
    if (!cell.isText()) {
      SqlType type =
          cell == Cell.NUMBER
              ? SourceField.ANY_NUMBER
              : cell == Cell.BOOLEAN ? SqlType.BOOLEAN : SqlType.JSONB;
      shape =
          shape.with(field, SourceField.observed(shape.fields().get(field).name(), type, encoding));
    }
  }
}
