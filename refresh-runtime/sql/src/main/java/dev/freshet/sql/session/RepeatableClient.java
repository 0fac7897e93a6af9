package dev.freshet.sql.session;

import dev.freshet.sql.client.Client;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The client of a statement that may have to run again. The data of COPY FROM STDIN is kept in a
 * file for that, and a notice is given only once.
 */
final class RepeatableClient implements Client, AutoCloseable {
  private final Client client;
  private final Path scratch;
  private final Set<String> notices = new HashSet<>();
  private FileChannel copyData;

  RepeatableClient(Client client, Path scratch) {
    this.client = client;
    this.scratch = scratch;
  }

  @Override
  public void notice(String message) {
    if (notices.add(message)) {
      client.notice(message);
    }
  }

  @Override
  public InputStream copyIn(int columnCount) {
    try {
      if (copyData == null) {
        Path file = Files.createTempFile(Files.createDirectories(scratch), "copy-", ".csv");
        copyData =
            FileChannel.open(
                file,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        InputStream data = client.withProgress(client.copyIn(columnCount), "COPY, receiving", 0);
        data.transferTo(Channels.newOutputStream(copyData));
        // Not after a failure: closing waits for the rest of the data.
        data.close();
      }
      return new FilterInputStream(Channels.newInputStream(copyData.position(0))) {
        @Override
        public void close() {
          // The file is kept for the next attempt.
        }
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public InputStream withProgress(InputStream data, String label, long totalBytes) {
    return client.withProgress(data, label, totalBytes);
  }

  @Override
  public void copyOut(int columnCount, Consumer<OutputStream> producer) {
    client.copyOut(columnCount, producer);
  }

  @Override
  public void close() {
    try {
      if (copyData != null) {
        copyData.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
