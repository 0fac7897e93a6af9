package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.engine.run.RunMode;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a dynamic table's rows reflect. It commits with them, and with the state. */
final class Progress {
  private static final String PROPERTY = "dynamic.progress";

  private final long generation;
  private final DataVersion data;
  private final Map<Long, Long> sourceVersions;
  private final Map<Long, String> snapshots;
  private final RunMode runMode;
  private final Costs costs;
  private final Duration duration;

  Progress(
      long generation,
      DataVersion data,
      Map<Long, Long> sourceVersions,
      Map<Long, String> snapshots,
      RunMode runMode,
      Duration duration,
      Costs costs) {
    this.costs = costs;
    this.runMode = runMode;
    this.generation = generation;
    this.data = data;
    this.sourceVersions = sourceVersions;
    this.snapshots = snapshots;
    this.duration = duration;
  }

  /** Empty until the first refresh. */
  static Optional<Progress> of(Table table) {
    return Json.property(table, PROPERTY).map(json -> fromJson(json, table.sourceVersions()));
  }

  /** Empty until the first refresh of the current query. */
  static Optional<Progress> ofCurrentQuery(Table table) {
    return of(table).filter(progress -> progress.generation == Definition.of(table).generation());
  }

  private static Progress fromJson(JsonNode json, Map<Long, Long> sources) {
    Map<Long, String> snapshots = new HashMap<>();
    json.path("snapshots")
        .fields()
        .forEachRemaining(
            read -> snapshots.put(Long.valueOf(read.getKey()), read.getValue().asText()));
    return new Progress(
        json.get("generation").asLong(),
        new DataVersion(
            json.get("dataVersion").asLong(), Instant.ofEpochMilli(json.get("dataTime").asLong())),
        sources,
        snapshots,
        RunMode.valueOf(json.get("run").asText()),
        Duration.ofMillis(json.get("durationMs").asLong()),
        new Costs((ObjectNode) json.get("costs")));
  }

  void store(Transaction transaction, long tableId) {
    ObjectNode json =
        Json.object()
            .put("generation", generation)
            .put("dataVersion", data.number())
            .put("dataTime", data.time().toEpochMilli())
            .put("run", runMode.name())
            .put("durationMs", duration.toMillis());
    json.set("costs", costs.toJson());
    snapshots.forEach((id, snapshot) -> json.with("snapshots").put(id.toString(), snapshot));
    transaction.setSourceVersions(tableId, sourceVersions);
    transaction.setProperty(tableId, PROPERTY, Json.text(json));
  }

  long generation() {
    return generation;
  }

  DataVersion data() {
    return data;
  }

  /** For each source by id, the version in which the rows that were read had last changed. */
  Map<Long, Long> sourceVersions() {
    return sourceVersions;
  }

  /** For each foreign source by id, the snapshot that was read. */
  Map<Long, String> snapshots() {
    return snapshots;
  }

  /** How the rows were computed. A query leaves no state. */
  RunMode run() {
    return runMode;
  }

  Costs costs() {
    return costs;
  }

  Duration duration() {
    return duration;
  }
}
