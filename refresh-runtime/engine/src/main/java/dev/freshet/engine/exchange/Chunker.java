package dev.freshet.engine.exchange;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BatchBuilder;
import java.util.List;
import java.util.function.Consumer;

/** Copies batches into chunks of about a given size. */
public final class Chunker {
  private final List<SqlType> types;
  private final long chunkBytes;
  private final Consumer<Batch> consumer;
  private BatchBuilder chunk;
  private long bytes;

  public Chunker(List<SqlType> types, long chunkBytes, Consumer<Batch> consumer) {
    this.types = types;
    this.chunkBytes = chunkBytes;
    this.consumer = consumer;
  }

  public void add(Batch batch) {
    batch.forEachSlice(
        slice -> {
          if (chunk == null) {
            chunk = new BatchBuilder(types, slice.size());
          }
          chunk.appendAll(slice);
          bytes += Holdings.bytesOf(slice);
          if (bytes >= chunkBytes) {
            flush();
          }
        });
  }

  /** Hands over what is left, if anything. */
  public void flush() {
    if (chunk != null) {
      Batch full = chunk.build();
      chunk = null;
      bytes = 0;
      consumer.accept(full);
    }
  }
}
