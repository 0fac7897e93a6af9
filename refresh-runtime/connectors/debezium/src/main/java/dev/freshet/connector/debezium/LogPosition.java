package dev.freshet.connector.debezium;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;

/** A place between two transactions of a log. */
public final class LogPosition implements Comparable<LogPosition> {
  /** The names of binlog files end in a number, which gets another digit after 999999. */
  private static final Comparator<LogPosition> ORDER =
      Comparator.comparingInt((LogPosition position) -> position.file.length())
          .thenComparing(position -> position.file)
          .thenComparingLong(position -> position.offset)
          .thenComparingLong(position -> position.eventsToSkip);

  private final String file;
  private final long offset;
  private final long eventsToSkip;

  /**
   * @param file empty for a log that has one range of offsets
   * @param eventsToSkip those of a finished transaction that begins at the offset
   */
  public LogPosition(String file, long offset, long eventsToSkip) {
    this.file = file;
    this.offset = offset;
    this.eventsToSkip = eventsToSkip;
  }

  static LogPosition of(JsonNode json) {
    return new LogPosition(
        json.path("file").asText(), json.path("offset").asLong(), json.path("skip").asLong());
  }

  ObjectNode toJson() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("file", file)
        .put("offset", offset)
        .put("skip", eventsToSkip);
  }

  public String file() {
    return file;
  }

  public long offset() {
    return offset;
  }

  public long eventsToSkip() {
    return eventsToSkip;
  }

  public boolean isBefore(LogPosition other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(LogPosition other) {
    return ORDER.compare(this, other);
  }

  /** As the database spells it. */
  @Override
  public String toString() {
    return file.isEmpty()
        ? String.format("%X/%X", offset >>> 32, offset & 0xffffffffL)
        : file + ":" + offset;
  }
}
