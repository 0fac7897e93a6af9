package dev.freshet.engine.run;

import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The threads, memory and scratch space that the runs of a process share. */
public final class Resources {
  private final Path scratch;
  private final int workers;
  private final MemoryBudget memory;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "freshet-worker");
            thread.setDaemon(true);
            return thread;
          });

  public Resources(Path scratch, int workers, long memoryBytes) {
    this.scratch = scratch;
    this.workers = workers;
    this.memory = new MemoryBudget(memoryBytes);
  }

  public Path scratch() {
    return scratch;
  }

  public int workers() {
    return workers;
  }

  public MemoryBudget memory() {
    return memory;
  }

  /** How much one worker handles at a time. Sorting or hashing it takes a few times as much. */
  public long chunkBytes() {
    return memory.limitBytes() / (8L * workers);
  }

  ExecutorService threads() {
    return threads;
  }
}
