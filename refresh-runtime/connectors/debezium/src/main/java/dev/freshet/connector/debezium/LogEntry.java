package dev.freshet.connector.debezium;

import dev.freshet.sync.record.EventKind;
import dev.freshet.sync.record.SourceRow;
import java.util.List;

/** One item of a log, in the order of the commits. */
public final class LogEntry {
  /** What an entry is. */
  enum Kind {
    /** A change inside a transaction. */
    CHANGE,
    /**
     * The end of a transaction that had changes, or a statement that the log's reader must know.
     */
    COMMIT,
    /** The log has nothing more for the job up to a position. */
    PROGRESS
  }

  final Kind kind;
  LogPosition position;

  /** Of a commit: a database and its DDL, or null. */
  List<String> statement;
  /** Of a commit: it changed rows or columns in a way that the log does not show. */
  boolean needsSnapshot;

  EventKind change;
  /** As {@link SourceTable#toString} gives it. */
  String table;
  /** The same list for as long as the table's columns stay the same. */
  List<String> columns;

  SourceRow before;
  SourceRow row;
  long timeMillis;
  LogPosition place;
  /** A column whose value could not be read, or null. */
  String unreadableColumn;

  LogEntry(Kind kind, LogPosition position) {
    this.kind = kind;
    this.position = position;
  }

  public static LogEntry progress(LogPosition position) {
    return new LogEntry(Kind.PROGRESS, position);
  }

  public static LogEntry commit(LogPosition position) {
    return new LogEntry(Kind.COMMIT, position);
  }

  public static LogEntry statement(LogPosition position, String database, String ddl) {
    LogEntry entry = commit(position);
    entry.statement = List.of(database, ddl);
    return entry;
  }

  public static LogEntry hiddenChange(LogPosition position) {
    LogEntry entry = commit(position);
    entry.needsSnapshot = true;
    return entry;
  }

  public static LogEntry truncate(String table, long timeMillis, LogPosition place) {
    LogEntry entry = new LogEntry(Kind.CHANGE, null);
    entry.change = EventKind.TRUNCATE;
    entry.table = table;
    entry.timeMillis = timeMillis;
    entry.place = place;
    return entry;
  }
}
