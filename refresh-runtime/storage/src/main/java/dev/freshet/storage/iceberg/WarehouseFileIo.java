package dev.freshet.storage.iceberg;

import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Resolves {@code freshet://} locations in the folder where this process has the warehouse. */
public final class WarehouseFileIo implements FileIO {
  private static final long serialVersionUID = 1L;

  private final Locations locations;

  public WarehouseFileIo(Locations locations) {
    this.locations = locations;
  }

  @Override
  public InputFile newInputFile(String location) {
    return new WarehouseInputFile(location, locations.resolve(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw readOnly();
  }

  @Override
  public void deleteFile(String location) {
    throw readOnly();
  }

  static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException(
        "Freshet's tables are read-only through Iceberg: change them with Freshet's SQL");
  }
}
