package dev.freshet.sync.format;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.record.ChangeEvent;
import dev.freshet.sync.spec.RecordFormat;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;

/** Reads one stream of records, in order, on one thread. */
public abstract class RecordDecoder {
  RecordDecoder() {}

  /** For any of the formats of JSON. */
  public static RecordDecoder ofJson(RecordFormat format, ZoneId sourceZone) {
    switch (format) {
      case JSON:
        return new PlainJsonDecoder();
      case DEBEZIUM_JSON:
        return new DebeziumDecoder();
      case CANAL_JSON:
        return new CanalDecoder(sourceZone);
      default:
        throw new IllegalArgumentException(format.toString());
    }
  }

  /** For CSV without a header, whose fields have these names. */
  public static RecordDecoder ofCsv(List<String> fields) {
    return new CsvMessageDecoder(fields);
  }

  /** Adds a record's events: any number of them, or a single one that is malformed. */
  public final void decode(RawRecord record, List<ChangeEvent> events) {
    int before = events.size();
    try {
      read(record, events);
    } catch (FreshetException e) {
      events.subList(before, events.size()).clear();
      events.add(ChangeEvent.malformed(record, e));
    }
  }

  abstract void read(RawRecord record, List<ChangeEvent> events);

  static FreshetException malformed(String problem) {
    return new FreshetException(SqlState.BAD_FILE_FORMAT, problem);
  }

  static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
