package dev.freshet.storage.parquet;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;

/** A growing little-endian buffer that is reused from page to page. */
final class ByteSink extends OutputStream {
  private ByteBuffer buffer = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);

  /** The buffer to put bytes into, with room for that many more. Valid until the next call. */
  ByteBuffer reserve(int bytes) {
    if (buffer.remaining() < bytes) {
      int capacity = Math.max(Math.addExact(buffer.position(), bytes), buffer.capacity() * 2);
      buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
    }
    return buffer;
  }

  @Override
  public void write(int value) {
    reserve(1).put((byte) value);
  }

  @Override
  public void write(byte[] source, int from, int length) {
    reserve(length).put(source, from, length);
  }

  void putIntAt(int offset, int value) {
    buffer.putInt(offset, value);
  }

  byte[] array() {
    return buffer.array();
  }

  int size() {
    return buffer.position();
  }

  void clear() {
    buffer.clear();
  }

  /** Moves the contents to the channel. */
  void drainTo(WritableByteChannel channel) throws IOException {
    buffer.flip();
    while (buffer.hasRemaining()) {
      channel.write(buffer);
    }
    buffer.clear();
  }
}
