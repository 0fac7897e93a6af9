package dev.freshet.storage.sort;

import dev.freshet.storage.folder.Ids;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A run in a scratch file. The file has no name once open, so not even a kill leaves it behind. */
final class SpilledRun extends Run implements Closeable {
  private static final int BUFFER_BYTES = 64 << 10;

  private final FileChannel file;
  private DataInputStream in;
  private long remainingRows;

  SpilledRun(Path scratch) throws IOException {
    Files.createDirectories(scratch);
    file =
        FileChannel.open(
            scratch.resolve("sort-" + Ids.nextText()),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    data = new byte[0];
  }

  /** Called once, before any read. */
  void fill(Run source) throws IOException {
    DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
    while (source.advance()) {
      out.writeLong(source.weight);
      out.writeLong(source.to - source.from);
      out.write(source.data, source.from, source.to - source.from);
      remainingRows++;
    }
    out.flush();
    file.position(0);
    in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file), BUFFER_BYTES));
  }

  @Override
  boolean advance() throws IOException {
    if (remainingRows == 0) {
      return false;
    }
    remainingRows--;
    weight = in.readLong();
    to = (int) in.readLong();
    if (data.length < to) {
      data = new byte[to];
    }
    in.readFully(data, 0, to);
    return true;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
