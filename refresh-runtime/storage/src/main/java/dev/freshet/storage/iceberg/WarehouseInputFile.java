package dev.freshet.storage.iceberg;

import java.nio.file.Path;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** A local file under its stored location, which position deletes are matched against. */
final class WarehouseInputFile implements InputFile {
  private final String location;
  private final InputFile local;

  WarehouseInputFile(String location, Path path) {
    this.location = location;
    local = org.apache.iceberg.Files.localInput(path.toFile());
  }

  @Override
  public long getLength() {
    return local.getLength();
  }

  @Override
  public SeekableInputStream newStream() {
    return local.newStream();
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public boolean exists() {
    return local.exists();
  }
}
