package dev.freshet.server.query;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.server.wire.Message;
import dev.freshet.server.wire.MessageReader;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** The contents of CopyData messages, up to CopyDone. */
final class CopyInStream extends InputStream {
  private final MessageReader reader;
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private boolean done;

  CopyInStream(MessageReader reader) {
    this.reader = reader;
  }

  @Override
  public int read() {
    return fill() ? chunk.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, chunk.remaining());
    chunk.get(target, offset, count);
    return count;
  }

  private boolean fill() {
    while (!done && !chunk.hasRemaining()) {
      Message message = reader.read();
      switch (message.type()) {
        case 'd':
          chunk = ByteBuffer.wrap(message.readRest());
          break;
        case 'c':
          done = true;
          break;
        case 'f':
          done = true;
          throw new FreshetException(
              SqlState.CANCELLED, "COPY from stdin failed: " + message.readString());
        case 'H':
        case 'S':
          // Clients send these after Execute without knowing that the statement is a COPY.
          break;
        default:
          throw MessageReader.unexpected(message);
      }
    }
    return !done;
  }

  /** The data may have an end marker before CopyDone, and the client may still send CopyFail. */
  @Override
  public void close() {
    while (fill()) {
      chunk.position(chunk.limit());
    }
  }
}
