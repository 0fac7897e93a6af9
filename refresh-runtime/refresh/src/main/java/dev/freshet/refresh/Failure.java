package dev.freshet.refresh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.Optional;

/** A table's latest refresh having failed. A success or a new query removes it. */
public final class Failure {
  private static final String PROPERTY = "dynamic.failure";
  private static final int MAX_MESSAGE_CHARACTERS = 2000;

  private final int count;
  private final Instant time;
  private final long dataVersion;
  private final String message;

  private Failure(int count, Instant time, long dataVersion, String message) {
    this.count = count;
    this.time = time;
    this.dataVersion = dataVersion;
    this.message = message;
  }

  static Optional<Failure> of(Table table) {
    return Json.property(table, PROPERTY)
        .map(
            json ->
                new Failure(
                    json.get("count").asInt(),
                    Instant.ofEpochMilli(json.get("time").asLong()),
                    json.get("dataVersion").asLong(),
                    json.get("message").asText()));
  }

  static void record(
      Transaction transaction, Table table, Instant time, DataVersion data, String message) {
    ObjectNode json =
        Json.object()
            .put("count", of(table).map(Failure::count).orElse(0) + 1)
            .put("time", time.toEpochMilli())
            .put("dataVersion", data.number())
            .put("message", shorten(message));
    transaction.setProperty(table.id(), PROPERTY, Json.text(json));
  }

  static void clear(Transaction transaction, Table table) {
    if (table.properties().containsKey(PROPERTY)) {
      transaction.setProperty(table.id(), PROPERTY, null);
    }
  }

  /** A message may quote a value of any length. */
  static String shorten(String message) {
    return message.codePointCount(0, message.length()) <= MAX_MESSAGE_CHARACTERS
        ? message
        : message.substring(0, message.offsetByCodePoints(0, MAX_MESSAGE_CHARACTERS)) + "...";
  }

  /** How many refreshes in a row have failed. */
  public int count() {
    return count;
  }

  public Instant time() {
    return time;
  }

  public String message() {
    return message;
  }

  long dataVersion() {
    return dataVersion;
  }
}
