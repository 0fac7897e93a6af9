package dev.freshet.storage.iceberg;

import java.util.Map;
import java.util.function.Supplier;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** One loaded table, which moves to the newest version when it is refreshed. */
final class ReadOnlyOperations implements TableOperations {
  private final FileIO io;
  private final Supplier<String> newestMetadataLocation;
  private volatile TableMetadata current;

  ReadOnlyOperations(FileIO io, Supplier<String> newestMetadataLocation) {
    this.io = io;
    this.newestMetadataLocation = newestMetadataLocation;
    refresh();
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    current = TableMetadataParser.read(io, newestMetadataLocation.get());
    return current;
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata metadata) {
    throw WarehouseFileIo.readOnly();
  }

  @Override
  public String metadataFileLocation(String fileName) {
    throw WarehouseFileIo.readOnly();
  }

  /** Spark asks for this even to read, and sends it to its executors. */
  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), Map.of());
  }
}
