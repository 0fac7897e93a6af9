package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** Divides a client's bytes into messages. Every method may throw {@link ConnectionLost}. */
public final class MessageReader {
  private static final int BUFFER_BYTES = 16 * 1024;

  private final DataInputStream input;
  private int maxMessageBytes;

  public MessageReader(InputStream input, int maxMessageBytes) {
    this.input = new DataInputStream(new BufferedInputStream(input, BUFFER_BYTES));
    this.maxMessageBytes = maxMessageBytes;
  }

  public void limitTo(int newMaxMessageBytes) {
    maxMessageBytes = newMaxMessageBytes;
  }

  /** A connection's first message, which has no type. */
  public Message readStartup() {
    try {
      return new Message('\0', readBody());
    } catch (IOException e) {
      throw new ConnectionLost(e);
    }
  }

  public Message read() {
    try {
      return new Message((char) input.readUnsignedByte(), readBody());
    } catch (IOException e) {
      throw new ConnectionLost(e);
    }
  }

  /** Waits for the next message to begin, and gives its type without consuming it. */
  public char peekType() {
    try {
      input.mark(1);
      int type = input.readUnsignedByte();
      input.reset();
      return (char) type;
    } catch (IOException e) {
      throw new ConnectionLost(e);
    }
  }

  /** The failure to throw for a message that has no place in the conversation. */
  public static ConnectionLost unexpected(Message message) {
    return new ConnectionLost(
        new FreshetException(
            SqlState.PROTOCOL_VIOLATION, "unexpected message of type " + (int) message.type()));
  }

  private byte[] readBody() throws IOException {
    int length = input.readInt();
    if (length < Integer.BYTES) {
      throw new ConnectionLost(
          new FreshetException(SqlState.PROTOCOL_VIOLATION, "invalid message length"));
    }
    if (length > maxMessageBytes) {
      throw new ConnectionLost(
          new FreshetException(
              SqlState.LIMIT_EXCEEDED,
              "a message of " + length + " bytes exceeds the limit of " + maxMessageBytes));
    }
    // readNBytes allocates as bytes arrive, so a length alone reserves no memory.
    byte[] body = input.readNBytes(length - Integer.BYTES);
    if (body.length < length - Integer.BYTES) {
      throw new EOFException();
    }
    return body;
  }
}
