package dev.freshet.data.vector;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Supplier;

/** Batches put aside on disk. One thread appends; afterwards any may read. */
public final class SpillFile implements AutoCloseable {
  private final Path folder;
  private FileChannel channel;

  public SpillFile(Path folder) {
    this.folder = folder;
  }

  /** Writes the batch, and returns what reads it back. */
  public Supplier<Batch> append(List<SqlType> types, Batch batch) {
    ByteBuffer bytes = BatchBytes.write(batch);
    int length = bytes.remaining();
    try {
      if (channel == null) {
        // Unix unlinks the file as it opens it, so not even a killed process leaves it behind.
        channel =
            FileChannel.open(
                Files.createTempFile(Files.createDirectories(folder), "spill", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
      }
      long offset = channel.position();
      while (bytes.hasRemaining()) {
        channel.write(bytes);
      }
      return () -> BatchBytes.read(types, read(offset, length));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private ByteBuffer read(long offset, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    try {
      while (bytes.hasRemaining()) {
        if (channel.read(bytes, offset + bytes.position()) < 0) {
          throw new IOException("a spill file ends early");
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
    return bytes.flip();
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private FreshetException failure(IOException cause) {
    return new FreshetException(
        SqlState.IO_ERROR, "cannot use the scratch space in " + folder + ": " + cause, cause);
  }
}
