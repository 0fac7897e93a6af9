package dev.freshet.storage.iceberg;

import java.io.ByteArrayOutputStream;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;

/** Collects what one of Iceberg's writers produces, so that it reaches the disk in one write. */
final class BufferedOutputFile implements OutputFile {
  private final String location;
  private final ByteArrayOutputStream content = new ByteArrayOutputStream();

  BufferedOutputFile(String location) {
    this.location = location;
  }

  byte[] content() {
    return content.toByteArray();
  }

  @Override
  public PositionOutputStream create() {
    return new PositionOutputStream() {
      @Override
      public long getPos() {
        return content.size();
      }

      @Override
      public void write(int value) {
        content.write(value);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        content.write(bytes, offset, length);
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite() {
    return create();
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public InputFile toInputFile() {
    throw new UnsupportedOperationException(location + " is not stored yet");
  }
}
