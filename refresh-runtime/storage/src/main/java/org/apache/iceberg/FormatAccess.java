package org.apache.iceberg;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.OutputFile;

/**
 * The package-private parts of Iceberg that write format v2. Going to them directly skips Iceberg's
 * own commit path, which mostly sleeps, and needs no Hadoop class.
 */
public final class FormatAccess {
  public static final int FORMAT_VERSION = 2;
  private final PartitionSpec spec;

  /** Copied for each file, because making one converts a schema. Null without partitions. */
  private final PartitionData blank;

  /** For the files of a spec that has one field, or none. */
  public FormatAccess(PartitionSpec spec) {
    this.spec = spec;
    blank = spec.isUnpartitioned() ? null : new PartitionData(spec.partitionType());
  }

  public static PartitionSpec identitySpec(Schema schema, String column, String fieldName) {
    return PartitionSpec.builderFor(schema).identity(column, fieldName).build();
  }

  private PartitionData partition(Object value) {
    if (blank == null) {
      return null;
    }
    PartitionData partition = blank.copy();
    partition.set(0, value);
    return partition;
  }

  public DataFile dataFile(
      String location,
      Object partitionValue,
      long sizeBytes,
      Metrics metrics,
      List<Long> splitOffsets) {
    return new GenericDataFile(
        spec.specId(),
        location,
        FileFormat.PARQUET,
        partition(partitionValue),
        sizeBytes,
        metrics,
        null,
        splitOffsets,
        null);
  }

  public DeleteFile positionDeleteFile(
      String location, Object partitionValue, long sizeBytes, Metrics metrics) {
    return new GenericDeleteFile(
        spec.specId(),
        FileContent.POSITION_DELETES,
        location,
        FileFormat.PARQUET,
        partition(partitionValue),
        sizeBytes,
        metrics,
        null,
        null,
        null);
  }

  /** Copies a manifest's live entries, with their sequence numbers, marking the removed ones. */
  public static <F extends ContentFile<F>> void copyEntries(
      ManifestReader<F> reader, ManifestWriter<F> writer, Set<String> removedLocations)
      throws IOException {
    try (CloseableIterable<ManifestEntry<F>> entries = reader.liveEntries()) {
      for (ManifestEntry<F> entry : entries) {
        if (removedLocations.contains(entry.file().path().toString())) {
          writer.delete(entry);
        } else {
          writer.existing(entry);
        }
      }
    }
  }

  /** The snapshot that follows {@code parent}, which is null for a table's first. */
  public static Snapshot snapshot(
      FileIO io,
      Snapshot parent,
      long id,
      long timeMs,
      String operation,
      Map<String, String> summary,
      int schemaId,
      String manifestList) {
    return new BaseSnapshot(
        io,
        parent == null ? 1 : parent.sequenceNumber() + 1,
        id,
        parent == null ? null : Long.valueOf(parent.snapshotId()),
        timeMs,
        operation,
        summary,
        schemaId,
        manifestList);
  }

  public static void writeManifestList(
      OutputFile file, Snapshot snapshot, List<ManifestFile> manifests) throws IOException {
    try (ManifestListWriter writer =
        ManifestLists.write(
            FORMAT_VERSION,
            file,
            snapshot.snapshotId(),
            snapshot.parentId(),
            snapshot.sequenceNumber())) {
      writer.addAll(manifests);
    }
  }

  /** Metadata whose current schema and current snapshot are the last of their lists. */
  public static TableMetadata metadata(
      String uuid,
      String location,
      long timeMs,
      int lastFieldId,
      List<Schema> schemas,
      PartitionSpec spec,
      List<Snapshot> snapshots) {
    Snapshot current = snapshots.isEmpty() ? null : snapshots.get(snapshots.size() - 1);
    List<HistoryEntry> log = new ArrayList<>();
    for (Snapshot snapshot : snapshots) {
      log.add(
          new TableMetadata.SnapshotLogEntry(snapshot.timestampMillis(), snapshot.snapshotId()));
    }
    return new TableMetadata(
        null,
        FORMAT_VERSION,
        uuid,
        location,
        current == null ? 0 : current.sequenceNumber(),
        timeMs,
        lastFieldId,
        schemas.get(schemas.size() - 1).schemaId(),
        schemas,
        spec.specId(),
        List.of(spec),
        spec.lastAssignedFieldId(),
        SortOrder.unsorted().orderId(),
        List.of(SortOrder.unsorted()),
        Map.of(),
        current == null ? -1 : current.snapshotId(),
        snapshots,
        log,
        List.of());
  }
}
