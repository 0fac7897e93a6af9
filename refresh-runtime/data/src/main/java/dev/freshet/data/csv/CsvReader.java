package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.text.TextForm;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import dev.freshet.data.vector.VectorBuilder;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;

/** Reads records into batches. Errors name the line and the column, and end the reading. */
public final class CsvReader {
  private static final int BATCH_INPUT_BYTES = 8 << 20;

  private final RecordScanner scanner;
  private final RecordLayout layout;
  private final List<CsvColumn> columns;
  private final List<SqlType> types;
  private final TextForm[] forms;
  private final CsvRecords records;

  CsvReader(RecordScanner scanner, RecordLayout layout, List<CsvColumn> columns, ZoneId zone) {
    this.scanner = scanner;
    this.layout = layout;
    this.records = new CsvRecords(scanner, layout);
    this.columns = List.copyOf(columns);
    this.types = columns.stream().map(CsvColumn::type).collect(Collectors.toList());
    this.forms = types.stream().map(type -> TextForm.of(type, zone)).toArray(TextForm[]::new);
  }

  /** Reads as COPY FROM does. The caller closes the stream. */
  public static CsvReader forCopy(
      InputStream stream, CsvOptions options, List<CsvColumn> columns, ZoneId zone) {
    List<String> names = columns.stream().map(CsvColumn::name).collect(Collectors.toList());
    return new CsvInput(stream, options, InputEnd.FINAL, names).readByPosition(columns, zone);
  }

  /** The next rows, or null at the end. */
  public Batch next() {
    BatchBuilder rows = new BatchBuilder(types, Batch.TARGET_ROWS);
    long lastByte = position().bytes() + BATCH_INPUT_BYTES;
    while (rows.size() < Batch.TARGET_ROWS && position().bytes() < lastByte && nextRow()) {
      for (int column = 0; column < forms.length; column++) {
        appendValue(column, rows.column(column));
      }
      rows.endRow(1);
    }
    return rows.size() == 0 ? null : rows.build();
  }

  /** Just after the last record read. */
  public CsvPosition position() {
    return scanner.position();
  }

  private boolean nextRow() {
    try {
      if (!records.next()) {
        return false;
      }
      records.checkWidth();
      return true;
    } catch (FreshetException e) {
      throw e.in("line " + scanner.recordLine());
    }
  }

  /** Programs that quote every field write "" for no value, and no number or date is spelled so. */
  private boolean isEmptyCell(int column, int field) {
    return scanner.fields().isEmpty(field)
        && types.get(column).kind().isFixed()
        && scanner.options().nullText().length == 0;
  }

  private void appendValue(int column, VectorBuilder target) {
    int field = layout.fieldOf(column);
    try {
      if (!scanner.fields().isNull(field) && !isEmptyCell(column, field)) {
        scanner.fields().parse(field, forms[column], target);
      } else if (columns.get(column).isNullable()) {
        target.appendNull();
      } else {
        throw new FreshetException(
            SqlState.NOT_NULL_VIOLATION, "null value violates not-null constraint");
      }
    } catch (FreshetException e) {
      throw e.in("line " + scanner.recordLine() + ", column " + columns.get(column).name());
    }
  }
}
