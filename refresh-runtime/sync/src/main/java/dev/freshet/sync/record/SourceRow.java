package dev.freshet.sync.record;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A row's values, as ranges of UTF-8, by the position of their fields in a shape. */
public final class SourceRow {
  private static final int WORDS = 3;

  private final byte[] data;
  /** The cell, start and end of each field. */
  private int[] cells;

  /** A row in which every field is absent, until it is set. The bytes must never change. */
  public SourceRow(byte[] data, int fields) {
    this.data = data;
    this.cells = new int[fields * WORDS];
  }

  /** A row of texts, in which null stands for NULL. */
  public static SourceRow of(String... texts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(texts.length * 16);
    int[] ends = new int[texts.length];
    for (int field = 0; field < texts.length; field++) {
      if (texts[field] != null) {
        bytes.writeBytes(texts[field].getBytes(StandardCharsets.UTF_8));
      }
      ends[field] = bytes.size();
    }
    SourceRow row = new SourceRow(bytes.toByteArray(), texts.length);
    for (int field = 0; field < texts.length; field++) {
      Cell cell = texts[field] == null ? Cell.NULL : Cell.TEXT;
      row.set(field, cell, field == 0 ? 0 : ends[field - 1], ends[field]);
    }
    return row;
  }

  public void set(int field, Cell cell, int start, int end) {
    if (field >= size()) {
      cells = Arrays.copyOf(cells, (field + 1) * 2 * WORDS);
    }
    cells[field * WORDS] = cell.ordinal();
    cells[field * WORDS + 1] = start;
    cells[field * WORDS + 2] = end;
  }

  /** Fields from here on are absent. */
  public int size() {
    return cells.length / WORDS;
  }

  public Cell cell(int field) {
    return field < size() ? Cell.ALL[cells[field * WORDS]] : Cell.ABSENT;
  }

  public byte[] data() {
    return data;
  }

  public int start(int field) {
    return cells[field * WORDS + 1];
  }

  public int end(int field) {
    return cells[field * WORDS + 2];
  }

  public String text(int field) {
    return JsonText.decode(cell(field), data, start(field), end(field));
  }

  /** About how many bytes its values take. */
  public long sizeBytes() {
    long bytes = cells.length * (long) Integer.BYTES;
    for (int at = 0; at < cells.length; at += WORDS) {
      bytes += cells[at + 2] - cells[at + 1];
    }
    return bytes;
  }

  /** The row as a JSON object of texts, for a source whose records have no text of their own. */
  public String toJson(RecordShape shape) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (int field = 0; field < shape.fields().size(); field++) {
      if (cell(field) != Cell.ABSENT && cell(field) != Cell.UNCHANGED) {
        String text =
            new String(data, start(field), end(field) - start(field), StandardCharsets.UTF_8);
        json.put(shape.fields().get(field).name(), cell(field) == Cell.NULL ? null : text);
      }
    }
    return json.toString();
  }
}
