package dev.freshet.sync;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.sync.source.Delivery;
import dev.freshet.sync.spec.SyncSpec;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A job's definition and progress, which the catalog keeps as one property of the warehouse. */
public final class SyncStatus {
  static final String PROPERTY_PREFIX = "sync.job.";

  private static final int MAX_ERROR_CHARACTERS = 2000;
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
    }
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

  public Optional<Instant> lastCommitAt() {
    return Optional.ofNullable(json.path("lastCommitAt").textValue()).map(Instant::parse);
  }

  /** Why the job is stalled, if it is. */
  public Optional<String> error() {
    return Optional.ofNullable(json.path("error").textValue());
  }

  SyncSpec spec() {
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
    return new SyncStatus(
        name,
        json.deepCopy()
            .put("filesLoaded", filesLoaded() + delivery.newFiles())
            .put("rowsWritten", rowsWritten() + delivery.rowsWritten())
            .put("lastCommitAt", time.toString()));
  }

  SyncStatus caughtUp() {
    return new SyncStatus(name, json.deepCopy().put("loadedGeneration", generation()))
        .withoutError();
  }

  /** An error may quote a value of megabytes, so only its start is kept. */
  SyncStatus withError(String error) {
    String kept =
        error.length() <= MAX_ERROR_CHARACTERS
            ? error
            : error.substring(0, error.offsetByCodePoints(MAX_ERROR_CHARACTERS, -1)) + "...";
    return new SyncStatus(name, json.deepCopy().put("error", kept));
  }

  SyncStatus withoutError() {
    return new SyncStatus(name, json.deepCopy().without("error"));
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
