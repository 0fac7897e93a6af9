package dev.freshet.cli.console;

import dev.freshet.sql.client.Client;
import java.io.FilterInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** The terminal as the client of a statement. */
public final class ConsoleClient implements Client {
  private final Console console;

  public ConsoleClient(Console console) {
    this.console = console;
  }

  @Override
  public void notice(String message) {
    console.remark("NOTICE:  " + message);
  }

  @Override
  public InputStream copyIn(int columnCount) {
    return new FilterInputStream(console.input()) {
      @Override
      public void close() {
        // Standard input outlives the statement.
      }
    };
  }

  /** The launcher tells whether standard error is a terminal, which Java cannot. */
  @Override
  public InputStream withProgress(InputStream data, String label, long totalBytes) {
    return Boolean.getBoolean("freshet.terminal")
        ? new ProgressStream(data, console.errorWriter(), label, totalBytes)
        : data;
  }

  @Override
  public void copyOut(int columnCount, Consumer<OutputStream> producer) {
    producer.accept(console.output());
  }
}
