package dev.freshet.storage.iceberg;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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
  /** Not counting the full ones. */
  static final int MAX_MANIFESTS = 12;

  /**
   * A manifest of this many files is merged no further, and a new one has at most twice as many, so
   * dropping a partition copies few entries of the others.
   */
  private static final int FULL_FILES = 64;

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

  /** The test must pass every manifest that has a removed file. */
  List<ManifestFile> next(
      List<ManifestFile> previous,
      List<F> added,
      Set<String> removedLocations,
      Predicate<ManifestFile> mayHaveRemoved)
      throws IOException {
    List<ManifestFile> small = new ArrayList<>();
    List<ManifestFile> full = new ArrayList<>();
    for (ManifestFile manifest : previous) {
      if (liveFiles(manifest) >= FULL_FILES) {
        full.addAll(
            mayHaveRemoved.test(manifest)
                ? merge(List.of(), List.of(manifest), removedLocations)
                : List.of(manifest));
      } else if (liveFiles(manifest) > 0) {
        small.add(manifest);
      }
    }
    int loose = added.size() % (2 * FULL_FILES);
    for (int from = loose; from < added.size(); from += 2 * FULL_FILES) {
      full.addAll(merge(added.subList(from, from + 2 * FULL_FILES), List.of(), Set.of()));
    }
    int merged =
        small.stream().anyMatch(mayHaveRemoved)
            ? small.size()
            : loose == 0 ? 0 : countToMerge(small);
    List<ManifestFile> next =
        new ArrayList<>(merge(added.subList(0, loose), small.subList(0, merged), removedLocations));
    next.addAll(small.subList(merged, small.size()));
    next.addAll(full);
    return next;
  }

  /**
   * One manifest in place of some, with the added files; or the same ones, if no file comes or
   * goes.
   */
  private List<ManifestFile> merge(
      List<F> added, List<ManifestFile> replaced, Set<String> removedLocations) throws IOException {
    if (added.isEmpty() && replaced.isEmpty()) {
      return replaced;
    }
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
    if (!written.hasAddedFiles() && !written.hasDeletedFiles()) {
      return replaced;
    }
    folder.store(file);
    return List.of(written);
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
