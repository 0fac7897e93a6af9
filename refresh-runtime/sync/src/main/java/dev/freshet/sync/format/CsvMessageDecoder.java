package dev.freshet.sync.format;

import dev.freshet.data.csv.CsvHeader;
import dev.freshet.data.csv.CsvRecords;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.record.RecordShape;
import java.util.Arrays;
import java.util.List;

/** Messages of CSV lines, which have no header. */
final class CsvMessageDecoder extends RecordDecoder {
  private final RecordShape shape;
  private final CsvHeader names;

  CsvMessageDecoder(List<String> fields) {
    shape = CsvRows.shapeOf(fields);
    names = new CsvHeader(fields);
  }

  @Override
  void read(RawRecord record, List<ChangeEvent> events) {
    if (record.data != null) {

      CsvRecords lines =
          CsvRecords.of(Arrays.copyOfRange(record.data, record.from, record.to), names);
      while (lines.next()) {
        lines.checkWidth();
        events.add(ChangeEvent.insert(shape, CsvRows.rowOf(lines), record.timeMillis(), record));
      }
    }
  }
}
