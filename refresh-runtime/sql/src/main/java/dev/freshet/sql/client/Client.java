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
   * The same data, of which the client may show how much has been read. The statement closes it.
   *
   * @param totalBytes 0 if that is not known
   */
  default InputStream withProgress(InputStream data, String label, long totalBytes) {
    return data;
  }

  /**
   * Takes the data of COPY TO STDOUT, which the producer writes as whole lines before it returns.
   */
  void copyOut(int columnCount, Consumer<OutputStream> producer);
}
