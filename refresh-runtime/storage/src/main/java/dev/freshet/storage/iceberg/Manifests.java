package dev.freshet.storage.iceberg;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FormatAccess;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.io.OutputFile;

/** Works out a snapshot's manifests of one kind, data or deletes. Lists have the newest first. */
final class Manifests<F extends ContentFile<F>> {
  static final int MAX_MANIFESTS = 12;

  private final MetadataFolder folder;
  private final Function<ManifestFile, ManifestReader<F>> readers;
  private final Function<OutputFile, ManifestWriter<F>> writers;

  private Manifests(
      MetadataFolder folder,
      Function<ManifestFile, ManifestReader<F>> readers,
      Function<OutputFile, ManifestWriter<F>> writers) {
    this.folder = folder;
    this.readers = readers;
    this.writers = writers;
  }

  static Manifests<DataFile> ofData(MetadataFolder folder, PartitionSpec spec, long snapshotId) {
    return new Manifests<>(
        folder,
        manifest -> ManifestFiles.read(manifest, folder.io()),
        file -> ManifestFiles.write(FormatAccess.FORMAT_VERSION, spec, file, snapshotId));
  }

  static Manifests<DeleteFile> ofDeletes(
      MetadataFolder folder, PartitionSpec spec, long snapshotId) {
    return new Manifests<>(
        folder,
        manifest -> ManifestFiles.readDeleteManifest(manifest, folder.io(), null),
        file ->
            ManifestFiles.writeDeleteManifest(FormatAccess.FORMAT_VERSION, spec, file, snapshotId));
  }

  /** Writes at most one manifest: the added files, and the entries of any that it replaces. */
  List<ManifestFile> next(List<ManifestFile> previous, List<F> added, Set<String> removedLocations)
      throws IOException {
    List<ManifestFile> live = new ArrayList<>(previous);
    live.removeIf(manifest -> liveFiles(manifest) == 0);
    if (added.isEmpty() && (removedLocations.isEmpty() || live.isEmpty())) {
      return live;
    }
    List<ManifestFile> replaced =
        live.subList(0, removedLocations.isEmpty() ? countToMerge(live) : live.size());
    BufferedOutputFile file = folder.newFile(".manifest.avro");
    ManifestWriter<F> writer = writers.apply(file);
    try (writer) {
      writer.addAll(added);
      for (ManifestFile manifest : replaced) {
        try (ManifestReader<F> reader = readers.apply(manifest)) {
          FormatAccess.copyEntries(reader, writer, removedLocations);
        }
      }
    }
    ManifestFile written = writer.toManifestFile();
    // Iceberg 0.12 skips a delete manifest that only keeps files, and the deleted rows come back.
    if (written.hasAddedFiles() || written.hasDeletedFiles()) {
      folder.store(file);
      replaced.clear();
      live.add(0, written);
    }
    return live;
  }

  /**
   * A full list is merged from its newest end, up to a manifest larger than all before it together,
   * so that the large ones are seldom copied.
   */
  private static int countToMerge(List<ManifestFile> manifests) {
    if (manifests.size() < MAX_MANIFESTS) {
      return 0;
    }
    int count = 0;
    long files = 0;
    while (count < manifests.size() && (count < 2 || liveFiles(manifests.get(count)) <= files)) {
      files += liveFiles(manifests.get(count++));
    }
    return count;
  }

  private static int liveFiles(ManifestFile manifest) {
    return manifest.addedFilesCount() + manifest.existingFilesCount();
  }
}
