package dev.freshet.storage.iceberg;

import dev.freshet.storage.folder.Ids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FormatAccess;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;

/** Gathers what a commit adds and removes, and writes it as one snapshot's manifests and list. */
final class SnapshotWriter {
  private final MetadataFolder folder;
  private final PartitionSpec spec;
  private final List<DataFile> dataFiles = new ArrayList<>();
  private final List<DeleteFile> deleteFiles = new ArrayList<>();
  private final Set<String> removedLocations = new HashSet<>();

  private Predicate<ManifestFile> mayHaveRemoved = manifest -> removesFiles();
  private boolean isReplacement;

  SnapshotWriter(MetadataFolder folder, PartitionSpec spec) {
    this.spec = spec;
    this.folder = folder;
  }

  PartitionSpec spec() {
    return spec;
  }

  void add(DataFile file) {
    dataFiles.add(file);
  }

  void add(DeleteFile file) {
    deleteFiles.add(file);
  }

  void remove(String location) {
    removedLocations.add(location);
  }

  /**
   * Spares the manifests of other partitions than those of the removed files, which have these
   * values.
   */
  void removesOnlyFrom(List<Object> partitionValues) {
    mayHaveRemoved =
        manifest ->
            partitionValues.stream()
                .anyMatch(value -> PartitionSpecs.mayHold(spec, manifest, value));
  }

  /** Tells Iceberg's readers that the snapshot changes no row. */
  void markAsReplacement() {
    isReplacement = true;
  }

  boolean removesFiles() {
    return !removedLocations.isEmpty();
  }

  boolean isEmpty() {
    return dataFiles.isEmpty() && deleteFiles.isEmpty() && removedLocations.isEmpty();
  }

  /** The parent is null for a table's first snapshot. */
  Snapshot write(Snapshot parent, long timeMs, int schemaId) throws IOException {
    long id = Ids.next();
    List<ManifestFile> oldData = parent == null ? List.of() : parent.dataManifests();
    List<ManifestFile> oldDeletes = parent == null ? List.of() : parent.deleteManifests();
    List<ManifestFile> manifests =
        Manifests.ofData(folder, spec, id)
            .next(oldData, dataFiles, removedLocations, mayHaveRemoved);
    manifests.addAll(
        Manifests.ofDeletes(folder, spec, id)
            .next(oldDeletes, deleteFiles, removedLocations, mayHaveRemoved));
    BufferedOutputFile list = folder.newFile(".list.avro");
    Snapshot snapshot =
        FormatAccess.snapshot(
            folder.io(),
            parent,
            id,
            timeMs,
            operation(),
            summary(manifests),
            schemaId,
            list.location());
    FormatAccess.writeManifestList(list, snapshot, manifests);
    folder.store(list);
    return snapshot;
  }

  private String operation() {
    if (isReplacement) {
      return DataOperations.REPLACE;
    }
    if (deleteFiles.isEmpty() && removedLocations.isEmpty()) {
      return DataOperations.APPEND;
    }
    return dataFiles.isEmpty() ? DataOperations.DELETE : DataOperations.OVERWRITE;
  }

  private static Map<String, String> summary(List<ManifestFile> manifests) {
    long records = 0;
    long deletes = 0;
    for (ManifestFile manifest : manifests) {
      long rows = manifest.addedRowsCount() + manifest.existingRowsCount();
      if (manifest.content() == ManifestContent.DATA) {
        records += rows;
      } else {
        deletes += rows;
      }
    }
    return Map.of(
        SnapshotSummary.TOTAL_RECORDS_PROP,
        Long.toString(records),
        SnapshotSummary.TOTAL_POS_DELETES_PROP,
        Long.toString(deletes));
  }
}
