package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvInput;
import dev.freshet.data.csv.CsvPosition;
import dev.freshet.data.csv.CsvRecords;
import dev.freshet.data.error.FreshetException;
import dev.freshet.sync.format.CsvRows;
import dev.freshet.sync.record.Cell;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.Origin;
import dev.freshet.sync.record.Recent;
import dev.freshet.sync.record.RecordShape;
import dev.freshet.sync.record.SourceRow;
import dev.freshet.sync.write.Target;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** CSV whose header row names the fields. */
final class CsvFormat implements FileFormat {
  /** Most files of a folder have one header, and a shape that is seen again is not bound again. */
  private final Map<List<String>, RecordShape> shapes = new Recent<>();

  @Override
  public CsvPosition load(FileRead file, InputStream content, Target target) {
    CsvInput input = CsvInput.withHeader(content, file.end, target.expectedFields());
    if (input.header().isEmpty()) {
      return file.from;
    }
    RecordShape shape = shapes.computeIfAbsent(input.header().get().fields(), CsvRows::shapeOf);
    try {
      target.prepare(shape);
    } catch (FreshetException e) {
      throw e.in("line " + input.headerLine());
    }
    CsvRecords records = input.records(file.from);
    while (!target.isFull() && next(records, target)) {
      Line line = new Line(file, records.line(), CsvRows.rowOf(records), records.fieldCount());
      ChangeEvent event;
      try {
        records.checkWidth();
        event = ChangeEvent.insert(shape, line.row, ChangeEvent.NO_TIME, line);
      } catch (FreshetException e) {
        event = ChangeEvent.malformed(line, e);
      }
      target.accept(event);
    }
    return records.position();
  }

  /** Past a record that cannot be split, nothing can be read; but an earlier fault comes first. */
  private static boolean next(CsvRecords records, Target target) {
    try {
      return records.next();
    } catch (FreshetException e) {
      target.flush();
      throw e.in("line " + records.line());
    }
  }

  private static final class Line implements Origin {
    private final FileRead file;
    private final long number;
    private final SourceRow row;
    private final int fieldCount;

    Line(FileRead file, long number, SourceRow row, int fieldCount) {
      this.file = file;
      this.number = number;
      this.row = row;
      this.fieldCount = fieldCount;
    }

    @Override
    public String place() {
      return file.placeOfLine(number);
    }

    /** The reader has taken the quotes out of the bytes, so the line is written anew. */
    @Override
    public String record() {
      StringJoiner line = new StringJoiner(",");
      for (int field = 0; field < fieldCount; field++) {
        String text =
            new String(
                row.data(),
                row.start(field),
                row.end(field) - row.start(field),
                StandardCharsets.UTF_8);
        boolean isPlain = row.cell(field) == Cell.NULL || text.matches("[^,\"\\r\\n]+");
        line.add(isPlain ? text : '"' + text.replace("\"", "\"\"") + '"');
      }
      return line.toString();
    }
  }
}
