package dev.freshet.server.wire;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * Buffers messages for the client, and sends them when asked or when there are enough. A message
 * that is begun but not ended is never sent. Sending may throw {@link ConnectionLost}.
 */
public final class MessageWriter {
  private static final int SEND_AT_BYTES = 64 * 1024;

  private final OutputStream output;
  private ByteBuffer buffer = ByteBuffer.allocate(2 * SEND_AT_BYTES);
  private int completeBytes;

  public MessageWriter(OutputStream output) {
    this.output = output;
  }

  public MessageWriter begin(char type) {
    buffer.position(completeBytes);
    return putChar(type).putInt(0);
  }

  public MessageWriter putChar(char value) {
    reserve(1).put((byte) value);
    return this;
  }

  public MessageWriter putShort(int value) {
    reserve(2).putShort((short) value);
    return this;
  }

  public MessageWriter putInt(int value) {
    reserve(4).putInt(value);
    return this;
  }

  public MessageWriter putBytes(byte[] bytes, int from, int to) {
    reserve(to - from).put(bytes, from, to - from);
    return this;
  }

  public MessageWriter putText(String text) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    return putBytes(utf8, 0, utf8.length);
  }

  /** Text and a zero byte. A zero within the text would end the field early, so it is replaced. */
  public MessageWriter putString(String text) {
    return putText(text.replace('\0', ' ')).putChar('\0');
  }

  public void end() {
    buffer.putInt(completeBytes + 1, buffer.position() - completeBytes - 1);
    completeBytes = buffer.position();
    if (completeBytes >= SEND_AT_BYTES) {
      flush();
    }
  }

  /** Sends the one byte, outside any message, that answers a request for TLS or GSSAPI. */
  public void answerEncryptionRequest(char answer) {
    completeBytes = putChar(answer).buffer.position();
    flush();
  }

  public void flush() {
    try {
      output.write(buffer.array(), 0, completeBytes);
      output.flush();
    } catch (IOException e) {
      throw new ConnectionLost(e);
    }
    completeBytes = 0;
    buffer =
        buffer.capacity() > 2 * SEND_AT_BYTES
            ? ByteBuffer.allocate(2 * SEND_AT_BYTES)
            : buffer.clear();
  }

  private ByteBuffer reserve(int bytes) {
    if (buffer.remaining() < bytes) {
      int capacity = Math.addExact(Math.addExact(buffer.position(), bytes), SEND_AT_BYTES);
      buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
    }
    return buffer;
  }
}
