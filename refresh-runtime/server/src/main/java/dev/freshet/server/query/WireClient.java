package dev.freshet.server.query;

import dev.freshet.server.wire.Format;
import dev.freshet.server.wire.MessageReader;
import dev.freshet.server.wire.MessageWriter;
import dev.freshet.server.wire.Severity;
import dev.freshet.sql.client.Client;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** The client of a running statement, reached through notices and the COPY sub-protocol. */
final class WireClient implements Client {
  private static final String SUCCESSFUL_COMPLETION = "00000";

  private final MessageReader reader;
  private final MessageWriter writer;

  WireClient(MessageReader reader, MessageWriter writer) {
    this.reader = reader;
    this.writer = writer;
  }

  @Override
  public void notice(String message) {
    Severity.NOTICE.report(writer, SUCCESSFUL_COMPLETION, message, 0);
  }

  @Override
  public InputStream copyIn(int columnCount) {
    beginCopy('G', columnCount);
    writer.flush();
    return new CopyInStream(reader);
  }

  @Override
  public void copyOut(int columnCount, Consumer<OutputStream> producer) {
    beginCopy('H', columnCount);
    CopyOutStream output = new CopyOutStream(writer);
    producer.accept(output);
    output.close();
    writer.begin('c').end();
  }

  private void beginCopy(char type, int columnCount) {
    writer.begin(type).putChar((char) Format.TEXT.ordinal()).putShort(columnCount);
    for (int i = 0; i < columnCount; i++) {
      writer.putShort(Format.TEXT.ordinal());
    }
    writer.end();
  }
}
