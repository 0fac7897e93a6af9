package dev.freshet.refresh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.refresh.age.Aging;
import dev.freshet.refresh.age.PartitionDays;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Where a partitioned dynamic table's partitions stand. It commits with the rows. Each day is the
 * first one of its kind as of the last refresh, so a partition freezes with a refresh, not before.
 */
final class PartitionLedger {
  private static final String PROPERTY = "dynamic.partitions";

  long retainedFrom = PartitionDays.EVER;
  long activeFrom = PartitionDays.EVER;

  /** The state may still cover some frozen days, because releasing them means rebuilding it. */
  long stateFrom = PartitionDays.EVER;

  /**
   * Frozen partitions whose input has changed, up to the {@link #checked} versions of the sources.
   */
  final Set<Partition> stale = new TreeSet<>();

  Map<Long, Long> checked = Map.of();

  /** Active partitions whose rows and state have read further than the table's progress. */
  final Map<Partition, Map<Long, Long>> advanced = new TreeMap<>();

  /**
   * Active partitions whose rows were computed anew without the state, which no longer fits them.
   */
  final Set<Partition> detached = new TreeSet<>();

  private JsonNode aging;
  private Instant agesAt;

  /** Empty until the table's first load. */
  static Optional<PartitionLedger> of(Table table) {
    return Json.property(table, PROPERTY).map(PartitionLedger::fromJson);
  }

  private static PartitionLedger fromJson(JsonNode json) {
    PartitionLedger ledger = new PartitionLedger();
    ledger.retainedFrom = json.get("retainedFrom").asLong();
    ledger.activeFrom = json.get("activeFrom").asLong();
    ledger.stateFrom = json.get("stateFrom").asLong();
    ledger.stale.addAll(partitions(json.path("stale")));
    ledger.detached.addAll(partitions(json.path("detached")));
    ledger.checked = versions(json.get("checked"));
    json.path("advanced")
        .fields()
        .forEachRemaining(
            entry ->
                ledger.advanced.put(Partition.parse(entry.getKey()), versions(entry.getValue())));
    ledger.aging = json.get("aging");
    ledger.agesAt = json.has("agesAt") ? Instant.ofEpochMilli(json.get("agesAt").asLong()) : null;
    return ledger;
  }

  static List<Partition> partitions(JsonNode array) {
    List<Partition> partitions = new ArrayList<>();
    array.forEach(text -> partitions.add(Partition.parse(text.asText())));
    return partitions;
  }

  private static Map<Long, Long> versions(JsonNode json) {
    Map<Long, Long> versions = new TreeMap<>();
    json.fields()
        .forEachRemaining(
            entry -> versions.put(Long.valueOf(entry.getKey()), entry.getValue().asLong()));
    return versions;
  }

  void store(Transaction transaction, long tableId) {
    ObjectNode json =
        Json.object()
            .put("retainedFrom", retainedFrom)
            .put("activeFrom", activeFrom)
            .put("stateFrom", stateFrom);
    put(json.putArray("stale"), stale);
    put(json.putArray("detached"), detached);
    put(json.putObject("checked"), checked);
    ObjectNode positions = json.putObject("advanced");
    advanced.forEach(
        (partition, versions) -> put(positions.putObject(partition.toString()), versions));
    json.set("aging", aging);
    if (agesAt != null) {
      json.put("agesAt", agesAt.toEpochMilli());
    }
    transaction.setProperty(tableId, PROPERTY, Json.text(json));
  }

  static void put(ArrayNode array, Set<Partition> partitions) {
    partitions.forEach(partition -> array.add(partition.toString()));
  }

  private static void put(ObjectNode json, Map<Long, Long> versions) {
    versions.forEach((id, version) -> json.put(id.toString(), version));
  }

  static void remove(Transaction transaction, long tableId) {
    transaction.setProperty(tableId, PROPERTY, null);
    new Backfill().store(transaction, tableId);
  }

  void follow(Aging newAging, Instant now, ZoneId zone) {
    aging = newAging.toJson();
    agesAt = newAging.nextMove(now, zone).orElse(null);
  }

  boolean follows(Aging wanted) {
    return aging.equals(wanted.toJson());
  }

  /** When a refresh has to freeze or drop partitions, even if no source changes. */
  static Optional<Instant> agesAt(Table table) {
    return of(table)
        .map(
            ledger ->
                ledger.follows(Definition.of(table).settings().aging())
                    ? ledger.agesAt
                    : Instant.EPOCH);
  }

  /** The partitions that are retained, and not active. */
  Predicate<Partition> frozen(PartitionDays days) {
    return days.from(retainedFrom).and(days.from(activeFrom).negate());
  }

  /** Marks the frozen partitions that the changes since the last look may have affected. */
  void noteLateChanges(Table table, Computation computation, Runnable checkCancelled) {
    if (activeFrom > retainedFrom) {
      computation
          .affectedSince(checked, () -> table.rows().liveFiles().partitions(), checkCancelled)
          .stream()
          .filter(frozen(computation.days()))
          .forEach(stale::add);
    }
    checked = computation.sourceVersions();
  }
}
