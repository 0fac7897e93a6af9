package dev.freshet.sync.files;

import dev.freshet.data.csv.CsvPosition;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;

/** How much of one file a table has. */
final class FileProgress {
  private static final int NUMBERS_BYTES = 5 * Long.BYTES;

  private final CsvPosition position;
  private final long fileBytes;
  private final long checksum;
  private final long modifiedMicros;
  private final String sourcePath;

  /**
   * The position is in the unpacked content. It came from the file's first bytes, which have the
   * checksum.
   */
  FileProgress(
      CsvPosition position, long fileBytes, long checksum, SourceFile file, String sourcePath) {
    this.position = position;
    this.fileBytes = fileBytes;
    this.checksum = checksum;
    this.modifiedMicros = modifiedMicros(file);
    this.sourcePath = sourcePath;
  }

  FileProgress(byte[] stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    position = new CsvPosition(bytes.getLong(), bytes.getLong());
    fileBytes = bytes.getLong();
    checksum = bytes.getLong();
    modifiedMicros = bytes.getLong();
    sourcePath = StandardCharsets.UTF_8.decode(bytes).toString();
  }

  byte[] toBytes() {
    byte[] path = sourcePath.getBytes(StandardCharsets.UTF_8);
    return ByteBuffer.allocate(NUMBERS_BYTES + path.length)
        .putLong(position.bytes())
        .putLong(position.lines())
        .putLong(fileBytes)
        .putLong(checksum)
        .putLong(modifiedMicros)
        .put(path)
        .array();
  }

  CsvPosition position() {
    return position;
  }

  long fileBytes() {
    return fileBytes;
  }

  long checksum() {
    return checksum;
  }

  boolean isFrom(String otherSourcePath) {
    return sourcePath.equals(otherSourcePath);
  }

  /** Whether the file was loaded whole and looks untouched, so that it need not even be opened. */
  boolean covers(SourceFile file) {
    return fileBytes == file.sizeBytes() && modifiedMicros == modifiedMicros(file);
  }

  private static long modifiedMicros(SourceFile file) {
    return TimeUnit.SECONDS.toMicros(file.modified().getEpochSecond())
        + file.modified().getNano() / 1000;
  }
}
