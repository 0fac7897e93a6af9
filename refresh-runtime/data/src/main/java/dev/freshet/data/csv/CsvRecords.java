package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.util.Map;

/** Steps through the records that are rows. A field is a range of bytes, until the next step. */
public final class CsvRecords {
  private static final CsvOptions WITHOUT_HEADER = CsvOptions.ofCopy(Map.of("format", "csv"));

  private final RecordScanner scanner;
  private final RecordLayout layout;
  private boolean pastEndMarker;

  CsvRecords(RecordScanner scanner, RecordLayout layout) {
    this.scanner = scanner;
    this.layout = layout;
  }

  /** The records of CSV that has no header. It overwrites the bytes. */
  public static CsvRecords of(byte[] text, CsvHeader fields) {
    return new CsvRecords(
        new RecordScanner(new InputWindow(text), WITHOUT_HEADER, InputEnd.FINAL), fields.layout());
  }

  /** Moves to the next record, if there is a whole one. After an error, no more can be read. */
  public boolean next() {
    while (scanner.next()) {
      Fields fields = scanner.fields();
      if (pastEndMarker && !fields.areAllBlank()) {
        throw new FreshetException(
            SqlState.BAD_FILE_FORMAT, "data follows the end-of-data marker \\.");
      }
      pastEndMarker |= scanner.isAtEndMarker() && layout.hasEndMarker();
      if (!pastEndMarker && !layout.isFiller(fields)) {
        return true;
      }
    }
    return false;
  }

  /** Refuses a record with too few or too many fields. */
  public void checkWidth() {
    layout.checkWidth(scanner.fields());
  }

  /** The line, from 1, on which the current record starts. */
  public long line() {
    return scanner.recordLine();
  }

  /** Just after the last record read. */
  public CsvPosition position() {
    return scanner.position();
  }

  public int fieldCount() {
    return scanner.fields().count();
  }

  public boolean isNull(int field) {
    return scanner.fields().isNull(field);
  }

  public byte[] data() {
    return scanner.fields().data();
  }

  public int start(int field) {
    return scanner.fields().start(field);
  }

  public int end(int field) {
    return scanner.fields().end(field);
  }
}
