package dev.freshet.storage.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.data.type.SqlType;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.folder.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The inverse of {@link DeltaWriter}. */
final class DeltaReader {
  private DeltaReader() {}

  /** Applies the content of the file that is named for version {@code number}. */
  static WarehouseVersion apply(WarehouseVersion before, long number, Path file, byte[] content) {
    return Json.read(file, content, delta -> version(before, number, delta));
  }

  private static WarehouseVersion version(WarehouseVersion before, long number, JsonNode delta) {
    if (Json.number(delta, "version") != number) {
      throw new IllegalArgumentException("it holds version " + Json.number(delta, "version"));
    }
    Map<String, String> properties = new HashMap<>(before.properties());
    Json.forEachField(
        delta.path("properties"),
        (key, value) -> properties.compute(key, (same, old) -> value.textValue()));
    Map<Long, Table> tables = new HashMap<>(before.tablesById());
    delta.path("dropped").forEach(id -> tables.remove(id.longValue()));
    for (JsonNode table : delta.path("tables")) {
      long id = Json.number(table, "id");
      tables.put(id, table(tables.getOrDefault(id, new Table.Builder(id).build()), table));
    }
    return new WarehouseVersion(
        number, time(delta), Json.number(delta, "lastTableId"), tables, properties);
  }

  private static Table table(Table old, JsonNode delta) {
    Table.Builder table = old.toBuilder();
    table
        .version(Json.number(delta, "version"))
        .name(new TableName(Json.text(delta, "schema"), Json.text(delta, "name")))
        .metadataFile(Json.text(delta, "metadata"))
        .sourceIds(Set.copyOf(Json.list(delta.path("sources"), JsonNode::longValue)));
    if (delta.has("columns")) {
      table.schema(
          new TableSchema(
              Json.list(delta.get("columns"), DeltaReader::column),
              Json.list(delta.path("primaryKey"), JsonNode::intValue),
              (int) Json.number(delta, "lastFieldId"),
              delta.path("partitionBy").intValue()));
    }
    Json.forEachField(
        delta.path("properties"), (key, value) -> table.property(key, value.textValue()));
    Json.forEachField(delta.path("blobs"), (name, file) -> table.blobFile(name, file.textValue()));
    Json.forEachField(
        delta.path("stores"),
        (name, store) -> table.store(name, store.isNull() ? null : store(store)));
    Map<Long, Long> sourceVersions = new HashMap<>();
    Json.forEachField(
        delta.path("sourceVersions"),
        (id, version) -> sourceVersions.put(Long.valueOf(id), version.longValue()));
    return table.sourceVersions(sourceVersions).rows(history(old.rows(), delta)).build();
  }

  private static RowHistory history(RowHistory old, JsonNode delta) {
    RowHistory rows = old;
    if (delta.has("start")) {
      rows =
          rows.continuing(
              RowHistory.startingWith(
                  change(delta.get("start")), Json.number(delta, "startRowsVersion")));
    }
    if (delta.has("withdrawnAfter")) {
      rows = rows.asOf(Json.number(delta, "withdrawnAfter"));
    }
    for (JsonNode change : delta.path("changes")) {
      rows = rows.with(change(change));
    }
    return rows;
  }

  private static Column column(JsonNode json) {
    Column column =
        Column.of(Json.text(json, "name"), SqlType.parse(Json.text(json, "type")))
            .withFieldId((int) Json.number(json, "id"));
    return json.path("nullable").booleanValue() ? column : column.notNull();
  }

  private static StoredState store(JsonNode store) {
    return new StoredState(
        Json.number(store, "version"), Json.list(store.path("files"), JsonNode::asText));
  }

  private static RowChange change(JsonNode change) {
    long version = Json.number(change, "version");
    FileSet added =
        new FileSet(
            Json.list(
                change.path("dataFiles"),
                file -> new DataFile(id(file), partition(file), rowGroups(file))),
            Json.list(change.path("deleteFiles"), DeltaReader::deleteFile));
    Set<Long> removed = Set.copyOf(Json.list(change.path("removed"), id -> Ids.parse(id.asText())));
    return change.path("compaction").booleanValue()
        ? RowChange.compaction(version, time(change), added, removed)
        : new RowChange(
            version, time(change), added, removed, Json.number(change, "rowCountChange"));
  }

  private static DeleteFile deleteFile(JsonNode file) {
    Map<Long, Long> rowsByDataFile = new HashMap<>();
    Json.forEachField(
        file.path("deletes"), (id, rows) -> rowsByDataFile.put(Ids.parse(id), rows.longValue()));
    return new DeleteFile(id(file), partition(file), rowGroups(file), rowsByDataFile);
  }

  private static long id(JsonNode file) {
    return Ids.parse(Json.text(file, "id"));
  }

  private static Partition partition(JsonNode file) {
    return file.has("partition") ? Partition.parse(Json.text(file, "partition")) : Partition.NONE;
  }

  private static List<Integer> rowGroups(JsonNode file) {
    return Json.list(file.path("rowGroups"), JsonNode::intValue);
  }

  static Instant time(JsonNode object) {
    return Instant.ofEpochMilli(Json.number(object, "timeMs"));
  }
}
