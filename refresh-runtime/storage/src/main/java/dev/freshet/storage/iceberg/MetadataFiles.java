package dev.freshet.storage.iceberg;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;

/** The files that make up one version of a table's Iceberg metadata. */
public final class MetadataFiles {
  private MetadataFiles() {}

  /** The metadata file itself, and its snapshots' manifest lists and manifests. */
  public static Set<Path> reachedFrom(Path metadata, Locations locations) {
    Set<Path> files = new HashSet<>(Set.of(metadata));
    try {
      WarehouseFileIo io = new WarehouseFileIo(locations);
      for (Snapshot snapshot : TableMetadataParser.read(io, locations.of(metadata)).snapshots()) {
        files.add(locations.resolve(snapshot.manifestListLocation()));
        for (ManifestFile manifest : snapshot.allManifests()) {
          files.add(locations.resolve(manifest.path()));
        }
      }
    } catch (UncheckedIOException | NotFoundException e) {
      throw new FreshetException(
          SqlState.IO_ERROR, "could not read " + metadata + ": " + e.getMessage(), e);
    }
    return files;
  }
}
