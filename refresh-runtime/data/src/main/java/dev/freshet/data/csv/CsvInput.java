package dev.freshet.data.csv;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** A stream whose header, if it has one, has been read, and whose columns are not chosen yet. */
public final class CsvInput {
  private final RecordScanner scanner;
  private final CsvHeader header;
  private final long headerLine;

  CsvInput(InputStream stream, CsvOptions options, InputEnd end, List<String> expectedColumns) {
    InputWindow window = new InputWindow(stream);
    if (options.hasHeader()) {
      HeaderSearch search = HeaderSearch.run(window, options, expectedColumns);
      scanner = new RecordScanner(window, search.options(), end);
      header = readHeader(search.recordsAboveHeader());
    } else {
      scanner = new RecordScanner(window, options, end);
      header = null;
    }
    headerLine = scanner.recordLine();
    if (header != null && options.isCsv() && header.hasSpaceAfterEachDelimiter(expectedColumns)) {
      scanner.expectSpaceAfterDelimiter();
    }
  }

  /**
   * Opens CSV that has a header row. The caller closes the stream.
   *
   * @param expectedColumns the names by which to know the header, or none if they are not known
   */
  public static CsvInput withHeader(
      InputStream stream, InputEnd end, List<String> expectedColumns) {
    return new CsvInput(stream, CsvOptions.CSV_WITH_HEADER, end, expectedColumns);
  }

  /** The header, unless the input ends before a whole one. */
  public Optional<CsvHeader> header() {
    return Optional.ofNullable(header);
  }

  /**
   * Reads the fields that the header names as these columns, passing over other named fields and
   * rows without any value. There must be a header.
   *
   * @param from {@link CsvPosition#START}, or where an earlier reader of the same bytes stopped
   */
  public CsvReader readByName(List<CsvColumn> columns, ZoneId zone, CsvPosition from) {
    int[] fieldOfColumn = new int[columns.size()];
    for (int i = 0; i < fieldOfColumn.length; i++) {
      String name = columns.get(i).name();
      int[] fields = header.fieldsOf(name);
      if (fields.length != 1) {
        String count = fields.length == 0 ? "no" : "more than one";
        throw headerError("has " + count + " column \"" + name + "\"");
      }
      fieldOfColumn[i] = fields[0];
    }
    scanner.skipTo(from);
    return new CsvReader(
        scanner, RecordLayout.byName(header, columns, fieldOfColumn), columns, zone);
  }

  /**
   * Reads fields by position, as COPY does; but refuses a header that plainly has another order.
   */
  CsvReader readByPosition(List<CsvColumn> columns, ZoneId zone) {
    if (header != null && columns.stream().allMatch(c -> header.fieldsOf(c.name()).length == 1)) {
      for (int i = 0; i < columns.size(); i++) {
        String name = columns.get(i).name();
        if (header.fieldsOf(name)[0] != i) {
          throw headerError(
              String.format("does not have \"%s\" as field %d", name, i + 1)
                  + ": list the columns in the file's order, as in COPY t (a, b) FROM");
        }
      }
    }
    return new CsvReader(scanner, RecordLayout.byPosition(header, columns), columns, zone);
  }

  private CsvHeader readHeader(int recordsAbove) {
    try {
      for (int record = 0; scanner.next(); record++) {
        if (record >= recordsAbove && !scanner.fields().areAllBlank()) {
          scanner.fields().checkUtf8();
          return new CsvHeader(scanner.fields().texts());
        }
      }
      return null;
    } catch (FreshetException e) {
      throw e.in("line " + scanner.recordLine());
    }
  }

  private FreshetException headerError(String problem) {
    return new FreshetException(SqlState.BAD_FILE_FORMAT, "the header (" + header + ") " + problem)
        .in("line " + headerLine);
  }
}
