package dev.freshet.storage.log;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.RowHistory;
import dev.freshet.storage.catalog.StoredState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.storage.folder.Ids;
import dev.freshet.storage.folder.Json;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Writes what leads from one version to a later one. From the empty one, that is a checkpoint. */
final class DeltaWriter {
  private static final Table NO_TABLE = new Table.Builder(0).build();

  private final JsonGenerator out;

  private DeltaWriter(JsonGenerator out) {
    this.out = out;
  }

  static byte[] write(WarehouseVersion before, WarehouseVersion after, String commitId) {
    return Json.object(out -> new DeltaWriter(out).version(before, after, commitId));
  }

  private void version(WarehouseVersion before, WarehouseVersion after, String commitId)
      throws IOException {
    out.writeNumberField("version", after.number());
    out.writeStringField("commit", commitId);
    out.writeNumberField("timeMs", after.time().toEpochMilli());
    out.writeNumberField("lastTableId", after.lastTableId());
    difference("properties", before.properties(), after.properties(), out::writeString);
    Set<Long> dropped = new TreeSet<>(before.tablesById().keySet());
    dropped.removeAll(after.tablesById().keySet());
    array("dropped", dropped, out::writeNumber);
    out.writeArrayFieldStart("tables");
    for (Table table : after.tables()) {
      Table old = before.table(table.id()).orElse(NO_TABLE);
      if (table != old) {
        table(old, table);
      }
    }
    out.writeEndArray();
  }

  private void table(Table before, Table after) throws IOException {
    out.writeStartObject();
    out.writeNumberField("id", after.id());
    out.writeNumberField("version", after.version());
    out.writeStringField("schema", after.name().schema());
    out.writeStringField("name", after.name().name());
    out.writeStringField("metadata", after.metadataFile());
    array("sources", new TreeSet<>(after.sourceIds()), out::writeNumber);
    if (!after.sourceVersions().isEmpty()) {
      out.writeObjectFieldStart("sourceVersions");
      for (Map.Entry<Long, Long> read : new TreeMap<>(after.sourceVersions()).entrySet()) {
        out.writeNumberField(read.getKey().toString(), read.getValue());
      }
      out.writeEndObject();
    }
    if (after.schema() != before.schema()) {
      out.writeNumberField("lastFieldId", after.schema().lastFieldId());
      array("columns", after.columns(), this::column);
      array("primaryKey", after.schema().keyFieldIds(), out::writeNumber);
      if (after.schema().partitionFieldId() != 0) {
        out.writeNumberField("partitionBy", after.schema().partitionFieldId());
      }
    }
    difference("properties", before.properties(), after.properties(), out::writeString);
    difference("blobs", before.blobFiles(), after.blobFiles(), out::writeString);
    difference("stores", before.stores(), after.stores(), this::store);
    history(before.rows(), after.rows());
    out.writeEndObject();
  }

  private void history(RowHistory before, RowHistory after) throws IOException {
    if (after.start().version() != before.start().version()) {
      out.writeNumberField("startRowsVersion", after.start().rowsVersion());
      out.writeFieldName("start");
      change(after.summary());
    }
    long kept = after.asOf(Math.max(before.version(), after.start().version())).version();
    if (kept < before.version()) {
      out.writeNumberField("withdrawnAfter", kept);
    }
    array("changes", after.after(kept), this::change);
  }

  private void column(Column column) throws IOException {
    out.writeStartObject();
    out.writeNumberField("id", column.fieldId());
    out.writeStringField("name", column.name());
    out.writeStringField("type", column.type().toString());
    out.writeBooleanField("nullable", column.isNullable());
    out.writeEndObject();
  }

  private void store(StoredState store) throws IOException {
    out.writeStartObject();
    out.writeNumberField("version", store.version());
    array("files", store.files(), out::writeString);
    out.writeEndObject();
  }

  private void change(RowChange change) throws IOException {
    out.writeStartObject();
    out.writeNumberField("version", change.version());
    out.writeNumberField("timeMs", change.time().toEpochMilli());
    out.writeNumberField("rowCountChange", change.rowCountChange());
    if (change.isCompaction()) {
      out.writeBooleanField("compaction", true);
    }
    array("dataFiles", change.added().dataFiles(), this::dataFile);
    array("deleteFiles", change.added().deleteFiles(), this::deleteFile);
    array("removed", new TreeSet<>(change.removedFileIds()), id -> out.writeString(Ids.text(id)));
    out.writeEndObject();
  }

  private void startFile(long id, Partition partition, List<Integer> rowGroupRows)
      throws IOException {
    out.writeStartObject();
    out.writeStringField("id", Ids.text(id));
    if (!partition.equals(Partition.NONE)) {
      out.writeStringField("partition", partition.toString());
    }
    array("rowGroups", rowGroupRows, out::writeNumber);
  }

  private void dataFile(DataFile file) throws IOException {
    startFile(file.id(), file.partition(), file.rowGroupRows());
    out.writeEndObject();
  }

  private void deleteFile(DeleteFile file) throws IOException {
    startFile(file.id(), file.partition(), file.rowGroupRows());
    out.writeObjectFieldStart("deletes");
    for (Map.Entry<Long, Long> deletes : file.rowsByDataFile().entrySet()) {
      out.writeNumberField(Ids.text(deletes.getKey()), deletes.getValue());
    }
    out.writeEndObject();
    out.writeEndObject();
  }

  /** An empty array is left out. */
  private <T> void array(String field, Collection<T> values, ValueWriter<T> writer)
      throws IOException {
    if (!values.isEmpty()) {
      out.writeArrayFieldStart(field);
      for (T value : values) {
        writer.write(value);
      }
      out.writeEndArray();
    }
  }

  /** The entries that changed, with null for one that was removed. */
  private <T> void difference(
      String field, Map<String, T> before, Map<String, T> after, ValueWriter<T> writer)
      throws IOException {
    Set<String> keys = new TreeSet<>(before.keySet());
    keys.addAll(after.keySet());
    keys.removeIf(key -> Objects.equals(before.get(key), after.get(key)));
    if (keys.isEmpty()) {
      return;
    }
    out.writeObjectFieldStart(field);
    for (String key : keys) {
      out.writeFieldName(key);
      if (after.containsKey(key)) {
        writer.write(after.get(key));
      } else {
        out.writeNull();
      }
    }
    out.writeEndObject();
  }

  private interface ValueWriter<T> {
    void write(T value) throws IOException;
  }
}
