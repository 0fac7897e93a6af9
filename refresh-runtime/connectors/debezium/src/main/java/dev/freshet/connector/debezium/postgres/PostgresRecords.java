package dev.freshet.connector.debezium.postgres;

import dev.freshet.connector.debezium.LogPosition;
import dev.freshet.connector.debezium.RecordTranslator;
import io.debezium.connector.postgresql.PostgresOffsetContext;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** The records of Debezium's connector for PostgreSQL. */
final class PostgresRecords extends RecordTranslator {
  /** Debezium 1.6 makes a character of each byte of a name, with the byte's sign extended. */
  static String asDebeziumReads(String name) {
    StringBuilder read = new StringBuilder();
    for (byte next : name.getBytes(StandardCharsets.UTF_8)) {
      read.append((char) next);
    }
    return read.toString();
  }

  private static String repaired(String name) {
    byte[] bytes = new byte[name.length()];
    for (int at = 0; at < bytes.length; at++) {
      bytes[at] = (byte) name.charAt(at);
    }
    return new String(bytes, StandardCharsets.UTF_8);
  }

  @Override
  protected LogPosition positionAfter(SourceRecord record) {
    return new LogPosition(
        "", (Long) record.sourceOffset().get(PostgresOffsetContext.LAST_COMMIT_LSN_KEY), 0);
  }

  @Override
  protected String tableOf(Struct source) {
    return repaired(source.getString("schema") + "." + source.getString("table"));
  }

  @Override
  protected LogPosition placeOf(Struct source) {
    return new LogPosition("", source.getInt64("lsn"), 0);
  }

  @Override
  protected String nameOf(Field field) {
    return repaired(field.name());
  }

  @Override
  protected Map<String, ?> acknowledgement(LogPosition position) {
    return Map.of(PostgresOffsetContext.LAST_COMMIT_LSN_KEY, position.offset());
  }
}
