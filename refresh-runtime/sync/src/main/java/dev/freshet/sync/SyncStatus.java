package dev.freshet.sync;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.FirstLoads;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.sync.spec.SyncSpec;
import dev.freshet.sync.write.DeadLetters;
import dev.freshet.sync.write.Delivery;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A job's definition and progress, which the catalog keeps as one property of the warehouse. */
public final class SyncStatus {
  static final String PROPERTY_PREFIX = "sync.job.";

  private static final ObjectMapper JSON = new ObjectMapper();

  private final String name;
  private final ObjectNode json;

  private SyncStatus(String name, ObjectNode json) {
    this.name = name;
    this.json = json;
  }

  /** A job before its first definition. */
  static SyncStatus empty(String name) {
    return new SyncStatus(name, JSON.createObjectNode());
  }

  static SyncStatus parse(String name, String stored) {
    try {
      return new SyncStatus(name, (ObjectNode) JSON.readTree(stored));
    } catch (JsonProcessingException e) {
      throw new FreshetException(
          SqlState.DATA_CORRUPTED, "sync job \"" + name + "\" is damaged", e);
    }
  }

  /** Reads the job, and makes the commit fail if anyone else has changed it meanwhile. */
  static Optional<SyncStatus> read(Transaction transaction, String name) {
    return Optional.ofNullable(transaction.warehouseProperty(PROPERTY_PREFIX + name))
        .map(stored -> parse(name, stored));
  }

  /** Writes nothing if the catalog has the same already. */
  void store(Transaction transaction) {
    String stored = json.toString();
    if (!stored.equals(transaction.warehouseProperty(PROPERTY_PREFIX + name))) {
      transaction.setWarehouseProperty(PROPERTY_PREFIX + name, stored);
      FirstLoads.end(transaction, titleOf(name), any -> loadedGeneration() == generation());
    }
  }

  static String titleOf(String name) {
    return "SyncJob " + name;
  }

  public String name() {
    return name;
  }

  /** The resource that manages the job, as {@code Kind/name}. */
  public String resource() {
    return json.path("resource").textValue();
  }

  /** Counts the job's specs, from 1. */
  public long generation() {
    return json.path("generation").asLong();
  }

  /** The latest generation that has caught up with its source at least once; 0 if none has. */
  public long loadedGeneration() {
    return json.path("loadedGeneration").asLong();
  }

  public List<TableName> targets() {
    return spec().targetNames();
  }

  public long filesLoaded() {
    return json.path("filesLoaded").asLong();
  }

  public long rowsWritten() {
    return json.path("rowsWritten").asLong();
  }

  /** The records that went to the dead-letter table. */
  public long rowsRejected() {
    return json.path("rowsRejected").asLong();
  }

  public Optional<Instant> lastCommitAt() {
    return text("lastCommitAt").map(Instant::parse);
  }

  /** How far the source has been read, for people. */
  public Optional<String> position() {
    return text("position");
  }

  /** Since when the targets lack something that the source has, if they do. */
  public Optional<Instant> behindSince() {
    return text("behindSince").or(() -> text("stalledSince")).map(Instant::parse);
  }

  public Duration lagAt(Instant now) {
    return Duration.between(behindSince().filter(now::isAfter).orElse(now), now);
  }

  /** What would stay at the source if the job were deleted, and how to remove it. */
  public Optional<String> leftovers() {
    return text("leftovers");
  }

  public boolean awaitsResnapshot() {
    return json.path("awaitsResnapshot").asBoolean();
  }

  long resnapshotRequests() {
    return json.path("resnapshotRequests").asLong();
  }

  /** One line for a log. */
  String progress() {
    boolean readsFiles = json.at("/spec/source").has("files");
    return (readsFiles ? "files loaded: " + filesLoaded() + ", " : "")
        + "rows written: "
        + rowsWritten()
        + (rowsRejected() == 0 ? "" : ", rejected: " + rowsRejected());
  }

  private Optional<String> text(String field) {
    return Optional.ofNullable(json.path(field).textValue());
  }

  /** Why the job is stalled, if it is. */
  public Optional<String> error() {
    return text("error");
  }

  public SyncSpec spec() {
    return new SyncSpec(json.path("spec"));
  }

  boolean hasSpec(SyncSpec spec) {
    return json.path("spec").equals(spec.json());
  }

  SyncStatus managedBy(String resource) {
    return new SyncStatus(name, json.deepCopy().put("resource", resource));
  }

  SyncStatus withNextSpec(SyncSpec spec) {
    ObjectNode next = json.deepCopy().put("generation", generation() + 1).set("spec", spec.json());
    return new SyncStatus(name, next).withoutError();
  }

  SyncStatus after(Delivery delivery, Instant time) {
    ObjectNode next =
        json.deepCopy()
            .put("filesLoaded", filesLoaded() + delivery.newFiles())
            .put("rowsWritten", rowsWritten() + delivery.rowsWritten())
            .put("rowsRejected", rowsRejected() + delivery.rowsRejected())
            .put("awaitsResnapshot", delivery.awaitsResnapshot())
            .put("lastCommitAt", time.toString());
    next.remove("behindSince");
    delivery.position().ifPresent(position -> next.put("position", position));
    delivery.behindSince().ifPresent(since -> next.put("behindSince", since.toString()));
    return new SyncStatus(name, next);
  }

  SyncStatus withResnapshotRequest() {
    return new SyncStatus(
        name,
        json.deepCopy()
            .put("awaitsResnapshot", true)
            .put("resnapshotRequests", resnapshotRequests() + 1));
  }

  SyncStatus withLeftovers(String description) {
    return new SyncStatus(name, json.deepCopy().put("leftovers", description));
  }

  SyncStatus caughtUp() {
    return new SyncStatus(
            name, json.deepCopy().put("loadedGeneration", generation()).without("behindSince"))
        .withoutError();
  }

  SyncStatus withError(String error, Instant now) {
    String since = text("stalledSince").orElse(now.toString());
    return new SyncStatus(
        name,
        json.deepCopy().put("error", DeadLetters.shortened(error)).put("stalledSince", since));
  }

  SyncStatus withoutError() {
    return new SyncStatus(name, json.deepCopy().without(List.of("error", "stalledSince")));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof SyncStatus && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return name + " " + json;
  }
}
