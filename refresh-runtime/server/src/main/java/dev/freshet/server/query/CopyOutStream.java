package dev.freshet.server.query;

import dev.freshet.server.wire.MessageWriter;
import java.io.OutputStream;

/** Sends each line as one CopyData message. */
final class CopyOutStream extends OutputStream {
  private final MessageWriter writer;
  private boolean inLine;

  CopyOutStream(MessageWriter writer) {
    this.writer = writer;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int end = offset + length;
    int from = offset;
    for (int i = offset; i < end; i++) {
      if (bytes[i] == '\n') {
        append(bytes, from, i + 1);
        close();
        from = i + 1;
      }
    }
    if (from < end) {
      append(bytes, from, end);
    }
  }

  /** Sends what follows the last line feed, as the end of a Parquet file does. */
  @Override
  public void close() {
    if (inLine) {
      writer.end();
      inLine = false;
    }
  }

  private void append(byte[] bytes, int from, int to) {
    if (!inLine) {
      writer.begin('d');
      inLine = true;
    }
    writer.putBytes(bytes, from, to);
  }
}
