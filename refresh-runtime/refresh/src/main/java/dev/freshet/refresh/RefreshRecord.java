package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.util.Optional;

/** One refresh of one table, whether or not it succeeded: a row of system.refresh_history. */
public final class RefreshRecord {
  /** What a refresh did. */
  public enum Mode {
    INCREMENTAL,
    FULL,
    NO_CHANGE;

    @Override
    public String toString() {
      return Choices.name(this);
    }
  }

  private final String tableName;
  private final JsonNode json;

  RefreshRecord(Table table, JsonNode json) {
    this.tableName = table.name().toString();
    this.json = json;
  }

  JsonNode toJson() {
    return json;
  }

  public String tableName() {
    return tableName;
  }

  public Mode mode() {
    return Choices.parse(Mode.values(), "mode", json.get("mode").asText());
  }

  public String reason() {
    return json.get("reason").asText();
  }

  public Instant startedAt() {
    return Instant.parse(json.get("startedAt").asText());
  }

  public long durationMillis() {
    return json.get("durationMs").asLong();
  }

  /** The warehouse version at which base tables were read. */
  public long dataVersion() {
    return json.get("dataVersion").asLong();
  }

  /** From source tables and from state. */
  public long rowsRead() {
    return json.get("rowsRead").asLong();
  }

  public long rowsInserted() {
    return json.get("rowsInserted").asLong();
  }

  public long rowsDeleted() {
    return json.get("rowsDeleted").asLong();
  }

  /** The rows that wait for another lookup after this refresh. */
  public long rowsWaiting() {
    return json.path("rowsWaiting").asLong();
  }

  /** The rows whose last lookup missed in this refresh. */
  public long rowsGivenUp() {
    return json.path("rowsGivenUp").asLong();
  }

  public Optional<String> error() {
    return Optional.ofNullable(json.get("error").textValue());
  }
}
