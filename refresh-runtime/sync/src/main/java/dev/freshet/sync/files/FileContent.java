package dev.freshet.sync.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.LinkOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;

/** The bytes that a file had at one look. What is appended meanwhile is left for the next. */
final class FileContent implements AutoCloseable {
  private static final int CHUNK_BYTES = 64 << 10;

  private final FileChannel channel;
  private final long sizeBytes;
  private final Map<Long, Long> checksumsByLength = new HashMap<>();

  FileContent(SourceFile file) throws IOException {
    channel = FileChannel.open(file.realPath(), StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
    sizeBytes = file.sizeBytes();
  }

  InputStream stream() {
    return new Prefix(sizeBytes);
  }

  /** The checksum of the first bytes, as they were when it was first asked for. */
  long checksum(long length) throws IOException {
    if (!checksumsByLength.containsKey(length)) {
      checksumsByLength.put(length, currentChecksum(length));
    }
    return checksumsByLength.get(length);
  }

  long currentChecksum(long length) throws IOException {
    CRC32C checksum = new CRC32C();
    InputStream prefix = new Prefix(length);
    byte[] chunk = new byte[CHUNK_BYTES];
    for (int count = prefix.read(chunk); count >= 0; count = prefix.read(chunk)) {
      checksum.update(chunk, 0, count);
    }
    return checksum.getValue();
  }

  /** Whether a line break is on either side of an offset. */
  boolean breaksLineAt(long offset) throws IOException {
    return bytesAt(offset - 1, 2).matches("(?s)[\r\n].|.[\r\n]");
  }

  /** Its first byte is in no text, and is all that a file may have so far. */
  boolean isGzip() throws IOException {
    return bytesAt(0, 1).equals("\u001f");
  }

  boolean endsWithParquetMark() throws IOException {
    return sizeBytes > 8 && bytesAt(sizeBytes - 4, 4).equals("PAR1");
  }

  private String bytesAt(long offset, int count) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(count);
    channel.read(bytes, offset);
    return new String(bytes.array(), StandardCharsets.ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private final class Prefix extends InputStream {
    private final long end;
    private long offset;

    Prefix(long end) {
      this.end = end;
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      if (offset == end) {
        return -1;
      }
      int count =
          channel.read(ByteBuffer.wrap(target, from, (int) Math.min(length, end - offset)), offset);
      offset += Math.max(0, count);
      return count;
    }

    /** GZIPInputStream looks for another member only if it is told that there is more. */
    @Override
    public int available() {
      return (int) Math.min(Integer.MAX_VALUE, end - offset);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }
  }
}
