package dev.freshet.storage.iceberg;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.DataFile;
import dev.freshet.storage.catalog.DeleteFile;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Partitioning;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.folder.Layout;
import dev.freshet.storage.parquet.StoredColumn;
import dev.freshet.storage.parquet.StoredTypes;
import dev.freshet.storage.parquet.WrittenFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.iceberg.FormatAccess;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Writes a table's next Iceberg metadata. It depends only on the table's previous metadata, not on
 * the warehouse's version, so it stays valid when a commit rebases over other tables' commits.
 */
public final class MetadataWriter {
  static final int MAX_SNAPSHOTS = 4;

  private final Layout layout;
  private final Locations locations;
  private final Clock clock;

  public MetadataWriter(Layout layout, Locations locations, Clock clock) {
    this.layout = layout;
    this.locations = locations;
    this.clock = clock;
  }

  /**
   * Returns the name of the new metadata file.
   *
   * @param table the table after the change, but still naming its previous metadata, if any
   * @param written each of the change's added files, by id
   * @param sink stores a new file
   */
  public String write(
      Table table,
      RowChange change,
      Map<Long, WrittenFile> written,
      BiConsumer<Path, byte[]> sink) {
    MetadataFolder folder = new MetadataFolder(layout.metadata(table.id()), locations, sink);
    SnapshotWriter snapshot = newSnapshot(table, folder);
    FormatAccess format = new FormatAccess(snapshot.spec());
    Optional<Partitioning> partitioning = table.schema().partitioning();
    Function<Partition, Object> values =
        partition -> partitioning.map(by -> PartitionSpecs.value(by, partition)).orElse(null);
    for (DataFile data : change.added().dataFiles()) {
      WrittenFile file = written.get(data.id());
      snapshot.add(
          format.dataFile(
              location(table, data.id()),
              values.apply(data.partition()),
              file.sizeBytes(),
              file.metrics(),
              file.splitOffsets()));
    }
    for (DeleteFile deletes : change.added().deleteFiles()) {
      WrittenFile file = written.get(deletes.id());
      snapshot.add(
          format.positionDeleteFile(
              location(table, deletes.id()),
              values.apply(deletes.partition()),
              file.sizeBytes(),
              file.metrics()));
    }
    change.removedFileIds().forEach(id -> snapshot.remove(location(table, id)));
    if (partitioning.isPresent() && snapshot.removesFiles()) {
      table
          .rows()
          .partitionsOf(change.removedFileIds())
          .filter(removed -> removed.stream().allMatch(partitioning.get()::has))
          .ifPresent(
              removed ->
                  snapshot.removesOnlyFrom(
                      removed.stream().map(values).collect(Collectors.toList())));
    }
    if (change.isCompaction()) {
      snapshot.markAsReplacement();
    }
    return write(table, folder, snapshot);
  }

  /** Goes through the work of a commit to this table, and stores nothing, to load the code. */
  public void rehearse(Table table) {
    MetadataFolder folder =
        new MetadataFolder(layout.metadata(table.id()), locations, (path, content) -> {});
    SnapshotWriter snapshot = newSnapshot(table, folder);
    FormatAccess format = new FormatAccess(snapshot.spec());
    Map<Integer, Long> counts = Map.of(1, 1L);
    Map<Integer, ByteBuffer> bounds = Map.of(1, ByteBuffer.allocate(1));
    Metrics metrics = new Metrics(1L, counts, counts, counts, counts, bounds, bounds);
    snapshot.add(format.dataFile(location(table, 0), null, 1, metrics, List.of(0L)));
    snapshot.add(format.positionDeleteFile(location(table, 1), null, 1, metrics));
    write(table, folder, snapshot);
  }

  private static SnapshotWriter newSnapshot(Table table, MetadataFolder folder) {
    return new SnapshotWriter(folder, PartitionSpecs.of(table.schema(), schema(0, table)));
  }

  private String write(Table table, MetadataFolder folder, SnapshotWriter snapshot) {
    try {
      TableMetadata previous =
          table.metadataFile() == null
              ? null
              : TableMetadataParser.read(folder.io(), folder.location(table.metadataFile()));
      String json = TableMetadataParser.toJson(next(table, previous, snapshot));
      return folder.store(".metadata.json", json.getBytes(StandardCharsets.UTF_8));
    } catch (IOException | UncheckedIOException | NotFoundException e) {
      throw new FreshetException(
          SqlState.IO_ERROR,
          "could not update the Iceberg metadata of table \""
              + table.name()
              + "\": "
              + e.getMessage(),
          e);
    }
  }

  private TableMetadata next(Table table, TableMetadata previous, SnapshotWriter snapshot)
      throws IOException {
    boolean isFirst = previous == null;
    // Iceberg refuses time that runs backwards, and the clocks of pods differ.
    long timeMs = Math.max(clock.millis(), isFirst ? 0 : previous.lastUpdatedMillis() + 1);
    List<Schema> schemas = new ArrayList<>(isFirst ? List.of() : previous.schemas());
    Schema schema = schema(schemas.size(), table);
    if (isFirst || !schema.asStruct().equals(previous.schema().asStruct())) {
      schemas.add(schema);
    }
    List<Snapshot> snapshots = new ArrayList<>(isFirst ? List.of() : previous.snapshots());
    // A table is emptied when its partitioning changes, so its history can start anew.
    boolean continues = !isFirst && PartitionSpecs.match(previous.spec(), snapshot.spec());
    if (snapshot.removesFiles() || !continues) {
      // An idle table's metadata must not name files that expiry will remove.
      snapshots.clear();
    }
    if (!snapshot.isEmpty()) {
      snapshots.add(
          snapshot.write(
              continues ? previous.currentSnapshot() : null, timeMs, schemas.size() - 1));
    }
    return FormatAccess.metadata(
        isFirst ? UUID.randomUUID().toString() : previous.uuid(),
        locations.of(layout.table(table.id())),
        timeMs,
        table.schema().lastFieldId(),
        schemas,
        snapshot.spec(),
        snapshots.subList(Math.max(0, snapshots.size() - MAX_SNAPSHOTS), snapshots.size()));
  }

  private static Schema schema(int schemaId, Table table) {
    List<NestedField> fields = new ArrayList<>();
    for (Column column : table.columns()) {
      fields.add(
          StoredTypes.icebergField(
              new StoredColumn(column.fieldId(), column.name(), column.type())));
    }
    return new Schema(schemaId, fields);
  }

  private String location(Table table, long fileId) {
    return locations.of(layout.dataFile(table.id(), fileId));
  }
}
