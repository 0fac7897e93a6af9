package dev.freshet.storage.locator;

import dev.freshet.data.key.KeyRange;
import dev.freshet.data.key.StateStore;
import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.BytesVector;
import dev.freshet.storage.folder.Background;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Does a long write on another thread, while the one caller prepares its next rows. Every other
 * call waits for that write first, and reports its failure.
 */
final class WriteBehindStore implements StateStore {
  private static final int LONG_WRITE_ENTRIES = 16 * Batch.TARGET_ROWS;

  private final StateStore store;
  private List<CompletableFuture<Void>> inProgress = List.of();

  WriteBehindStore(StateStore store) {
    this.store = store;
  }

  @Override
  public BytesVector get(BytesVector keys) {
    awaitWrite();
    return store.get(keys);
  }

  @Override
  public void scan(BytesVector prefixes, Visitor visitor) {
    awaitWrite();
    store.scan(prefixes, visitor);
  }

  @Override
  public void scan(KeyRange range, Direction direction, Visitor visitor) {
    awaitWrite();
    store.scan(range, direction, visitor);
  }

  @Override
  public long approximateBytes(KeyRange range) {
    return store.approximateBytes(range);
  }

  @Override
  public void write(BytesVector keys, BytesVector values) {
    awaitWrite();
    if (keys.size() < LONG_WRITE_ENTRIES) {
      store.write(keys, values);
    } else {
      inProgress = List.of(Background.start(() -> store.write(keys, values)));
    }
  }

  /** A read that any thread may do, and that sees the writes so far. */
  Supplier<BytesVector> getLater(BytesVector keys) {
    awaitWrite();
    return () -> store.get(keys);
  }

  void awaitWrite() {
    Background.await(inProgress);
    inProgress = List.of();
  }
}
