package dev.freshet.storage.parquet;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** A range of a file as a stream. It reads little ahead, so that skipping a page saves its I/O. */
final class FileRange extends InputStream {
  private static final int READ_AHEAD_BYTES = 128;

  private final FileChannel file;
  private final long end;
  private ByteBuffer ahead = ByteBuffer.allocate(0);
  private long position;

  FileRange(FileChannel file, long start, long length) {
    this.file = file;
    this.position = start;
    this.end = start + length;
  }

  static ByteBuffer read(FileChannel file, long start, int length) throws IOException {
    byte[] bytes = new byte[length];
    new FileRange(file, start, length).readFully(bytes, length);
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  long remaining() {
    return end - position;
  }

  @Override
  public int read() throws IOException {
    if (remaining() <= 0) {
      return -1;
    }
    if (!ahead.hasRemaining()) {
      ahead = read(file, position, (int) Math.min(READ_AHEAD_BYTES, remaining()));
    }
    position++;
    return ahead.get() & 0xff;
  }

  void readFully(byte[] target, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(target, 0, length);
    while (buffer.hasRemaining()) {
      if (file.read(buffer, position + buffer.position()) < 0) {
        throw new EOFException("it ends too early");
      }
    }
    advance(length);
  }

  void advance(int bytes) {
    position += bytes;
    ahead.position(ahead.limit());
  }
}
