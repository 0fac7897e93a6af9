package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** One message from the client, read field by field. Reading past its end is a protocol error. */
public final class Message {
  private final char type;
  private final ByteBuffer body;

  Message(char type, byte[] body) {
    this.type = type;
    this.body = ByteBuffer.wrap(body);
  }

  public char type() {
    return type;
  }

  public char readChar() {
    return (char) (require(1).get() & 0xff);
  }

  public int readUnsignedShort() {
    return require(2).getShort() & 0xffff;
  }

  public int readInt() {
    return require(4).getInt();
  }

  /** Text that ends with a zero byte. */
  public String readString() {
    int end = body.position();
    while (end < body.limit() && body.get(end) != 0) {
      end++;
    }
    byte[] text = readBytes(end - body.position());
    readChar();
    return decode(text);
  }

  /** Bytes that follow their length, or null for the length -1. */
  public byte[] readValue() {
    int length = readInt();
    return length == -1 ? null : readBytes(length);
  }

  public byte[] readRest() {
    return readBytes(body.remaining());
  }

  public static String decode(byte[] utf8) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(utf8)).toString();
    } catch (CharacterCodingException e) {
      throw new FreshetException(
          SqlState.INVALID_ENCODING, "invalid byte sequence for encoding \"UTF8\"", e);
    }
  }

  private byte[] readBytes(int length) {
    require(length);
    byte[] bytes = new byte[length];
    body.get(bytes);
    return bytes;
  }

  private ByteBuffer require(int length) {
    if (length < 0 || length > body.remaining()) {
      throw new FreshetException(SqlState.PROTOCOL_VIOLATION, "invalid message format");
    }
    return body;
  }
}
