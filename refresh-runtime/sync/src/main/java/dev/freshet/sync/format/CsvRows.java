package dev.freshet.sync.format;

import dev.freshet.data.csv.CsvRecords;
import dev.freshet.data.type.SqlType;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.Encoding;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceField;
import dev.freshet.sync.record.SourceRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Records of CSV as rows. */
public final class CsvRows {
  private CsvRows() {}

  /**
   * CSV has no types, and a guess from the first lines could lose digits or stall on later ones.
   */
  public static RecordShape shapeOf(List<String> names) {
    List<SourceField> fields = new ArrayList<>();
    names.forEach(name -> fields.add(SourceField.observed(name, SqlType.TEXT, Encoding.SQL)));
    return new RecordShape(RecordShape.Rigour.FILE, null, fields, List.of());
  }

  /** A copy of the current record. */
  public static SourceRow rowOf(CsvRecords record) {
    int first = record.start(0);
    int count = record.fieldCount();
    SourceRow row =
        new SourceRow(Arrays.copyOfRange(record.data(), first, record.end(count - 1)), count);
    for (int field = 0; field < count; field++) {
      Cell cell = record.isNull(field) ? Cell.NULL : Cell.TEXT;
      row.set(field, cell, record.start(field) - first, record.end(field) - first);
    }
    return row;
  }
}
