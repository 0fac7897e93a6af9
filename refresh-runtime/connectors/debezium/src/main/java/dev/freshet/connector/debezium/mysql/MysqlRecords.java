package dev.freshet.connector.debezium.mysql;

import dev.freshet.connector.debezium.LogEntry;
import dev.freshet.connector.debezium.LogPosition;
import dev.freshet.connector.debezium.RecordTranslator;
import dev.freshet.connector.debezium.SourceTable;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.record.SqlText;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;

/** The records of Debezium's connector for MySQL. */
final class MysqlRecords extends RecordTranslator {
  private static final Duration MAX_SILENCE = Duration.ofSeconds(30);

  private final List<SourceTable> tables;

  private final boolean namesIgnoreCase;

  MysqlRecords(List<SourceTable> tables, boolean namesIgnoreCase) {
    this.namesIgnoreCase = namesIgnoreCase;
    this.tables = List.copyOf(tables);
  }

  @Override
  protected LogPosition positionAfter(SourceRecord record) {
    Map<String, ?> offset = record.sourceOffset();
    Number events = (Number) offset.get("event");
    return new LogPosition(
        (String) offset.get("file"),
        (Long) offset.get("pos"),
        events == null ? 0 : events.longValue());
  }

  @Override
  protected String tableOf(Struct source) {
    return source.getString("db") + "." + source.getString("table");
  }

  @Override
  protected LogPosition placeOf(Struct source) {
    return new LogPosition(source.getString("file"), source.getInt64("pos"), 0);
  }

  @Override
  protected String textOf(Object value) {
    if (value instanceof ByteBuffer) {
      return SqlText.bytes(((ByteBuffer) value).array());
    } else if (value instanceof byte[]) {
      return SqlText.bytes((byte[]) value);
    }
    return value instanceof BigDecimal ? ((BigDecimal) value).toPlainString() : value.toString();
  }

  @Override
  protected void translateStatement(SourceRecord record, List<LogEntry> entries) {
    Struct value = (Struct) record.value();
    Struct source = value.getStruct("source");
    String database = Objects.toString(value.getString("databaseName"), "");
    TableStatement statement =
        new TableStatement(database, value.getString("ddl"), namesIgnoreCase);
    LogPosition position = positionAfter(record);
    for (SourceTable table : tables) {
      if (statement.truncates(table)) {
        entries.add(LogEntry.truncate(table.toString(), source.getInt64("ts_ms"), placeOf(source)));
        entries.add(LogEntry.commit(position));
        return;
      }
      if (statement.changes(table)) {
        boolean isUnderstood = !value.getArray("tableChanges").isEmpty() && statement.keepsRows();
        entries.add(
            isUnderstood
                ? LogEntry.statement(position, database, value.getString("ddl"))
                : LogEntry.hiddenChange(position));
        return;
      }
    }
  }

  @Override
  protected void checkSilence(Duration silence) {
    if (silence.compareTo(MAX_SILENCE) > 0) {
      throw new FreshetException(SqlState.IO_ERROR, "the source has stopped sending its binlog");
    }
  }
}
