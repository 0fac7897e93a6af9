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

  public long headerLine() {
    return headerLine;
  }

  /**
   * The records under the header, which there must be, but for those without any value.
   *
   * @param from {@link CsvPosition#START}, or where an earlier reader of the same bytes stopped
   */
  public CsvRecords records(CsvPosition from) {
    scanner.skipTo(from);
    return new CsvRecords(scanner, header.layout());
  }

  /** Reads the fields that the header, which there must be, names as these columns. */
  public CsvReader readByName(List<CsvColumn> columns, ZoneId zone) {
    int[] fields = new int[columns.size()];
    for (int i = 0; i < fields.length; i++) {
      int[] found = header.fieldsOf(columns.get(i).name());
      if (found.length != 1) {
        throw headerError(
            (found.length == 0 ? "has no field" : "has several fields")
                + " for column \""
                + columns.get(i).name()
                + "\"");
      }
      fields[i] = found[0];
    }
    return new CsvReader(scanner, RecordLayout.byName(header, columns, fields), columns, zone);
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
