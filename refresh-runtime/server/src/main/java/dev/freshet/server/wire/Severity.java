package dev.freshet.server.wire;

import dev.freshet.data.error.FreshetException;

/** How bad a report to the client is: an error ends the statement, a fatal one the connection. */
public enum Severity {
  NOTICE('N'),
  ERROR('E'),
  FATAL('E');

  private final char messageType;

  Severity(char messageType) {
    this.messageType = messageType;
  }

  public void report(MessageWriter writer, FreshetException error) {
    report(writer, error.state().code(), error.getMessage(), error.position());
  }

  /** Writes an ErrorResponse or NoticeResponse; a position of 0 is left out. */
  public void report(MessageWriter writer, String sqlState, String message, int position) {
    writer.begin(messageType);
    writer.putChar('S').putString(name()).putChar('V').putString(name());
    writer.putChar('C').putString(sqlState).putChar('M').putString(message);
    if (position > 0) {
      writer.putChar('P').putString(Integer.toString(position));
    }
    writer.putChar('\0').end();
  }
}
