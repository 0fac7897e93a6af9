package dev.freshet.sql.client;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Whoever sent the running statement. It is called only while {@code Session.execute} runs. */
public interface Client {
  void notice(String message);

  /** The data of COPY FROM STDIN. The statement closes the stream. */
  InputStream copyIn(int columnCount);

  /**
   * Takes the data of COPY TO STDOUT, which the producer writes as whole lines before it returns.
   */
  void copyOut(int columnCount, Consumer<OutputStream> producer);
}
