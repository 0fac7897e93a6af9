package dev.freshet.storage.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/**
 * The frame around a file's metadata. Parquet has checksums for pages only, so the footer's own is
 * put just before it, where other readers never look.
 */
final class Footer {
  /** "PAR1", little-endian. */
  private static final int MAGIC = 0x31524150;

  /** "FCRC", little-endian. */
  private static final int CHECKSUM_MARK = 0x43524346;

  /** The size of what precedes the metadata (mark, checksum), and follows it (length, magic). */
  private static final int FRAME_BYTES = 8;

  private Footer() {}

  static void writeMagic(FileChannel file) throws IOException {
    ByteSink sink = new ByteSink();
    sink.reserve(Integer.BYTES).putInt(MAGIC);
    sink.drainTo(file);
  }

  static void write(FileMetaData metadata, FileChannel file) throws IOException {
    ByteSink sink = new ByteSink();
    sink.reserve(FRAME_BYTES).putInt(CHECKSUM_MARK).putInt(0);
    Util.writeFileMetaData(metadata, sink);
    int length = sink.size() - FRAME_BYTES;
    sink.putIntAt(Integer.BYTES, checksum(sink.array(), length));
    sink.reserve(FRAME_BYTES).putInt(length).putInt(MAGIC);
    sink.drainTo(file);
  }

  static FileMetaData read(FileChannel file) throws IOException {
    long end = file.size() - FRAME_BYTES;
    ByteBuffer tail = FileRange.read(file, Math.max(0, end), FRAME_BYTES);
    int length = tail.getInt(0);
    if (tail.getInt(Integer.BYTES) != MAGIC || length < 0 || length > end - FRAME_BYTES) {
      throw new IOException("it does not end in a Parquet footer");
    }
    ByteBuffer framed = FileRange.read(file, end - length - FRAME_BYTES, FRAME_BYTES + length);
    if (framed.getInt(0) == CHECKSUM_MARK
        && framed.getInt(Integer.BYTES) != checksum(framed.array(), length)) {
      throw new IOException("the footer fails its checksum");
    }
    return Util.readFileMetaData(new ByteArrayInputStream(framed.array(), FRAME_BYTES, length));
  }

  private static int checksum(byte[] framed, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(framed, FRAME_BYTES, length);
    return (int) checksum.getValue();
  }
}
