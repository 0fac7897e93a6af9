package dev.freshet.storage.write;

import dev.freshet.storage.folder.Background;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Does large reads on other threads, and hands their results over in order on the caller's. */
final class ReadAhead {
  private static final int MAX_UNDER_WAY = Math.min(4, Runtime.getRuntime().availableProcessors());
  private static final int MIN_ROWS = 256;

  private final Deque<Runnable> handOvers = new ArrayDeque<>();

  /** The read is of so many rows, and must change nothing that the caller uses. */
  <T> void add(int rows, Supplier<T> read, Consumer<T> consumer) {
    if (rows < MIN_ROWS) {
      handOvers.add(() -> consumer.accept(read.get()));
    } else {
      AtomicReference<T> result = new AtomicReference<>();
      CompletableFuture<Void> reading = Background.start(() -> result.set(read.get()));
      handOvers.add(
          () -> {
            Background.await(List.of(reading));
            consumer.accept(result.get());
          });
    }
    if (handOvers.size() > MAX_UNDER_WAY) {
      handOvers.remove().run();
    }
  }

  void finish() {
    while (!handOvers.isEmpty()) {
      handOvers.remove().run();
    }
  }
}
