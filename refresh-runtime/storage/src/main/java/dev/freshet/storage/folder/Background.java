package dev.freshet.storage.folder;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads for the steps of a commit that wait on the disk, so that they wait together. */
public final class Background {
  private static final int THREADS = 16;
  private static final int IDLE_SECONDS = 30;
  private static final ThreadPoolExecutor POOL = pool();

  private Background() {}

  private static ThreadPoolExecutor pool() {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            THREADS,
            THREADS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Background::daemon);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  public static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "freshet-storage");
    thread.setDaemon(true);
    return thread;
  }

  /** The work must not wait for other background work. */
  public static CompletableFuture<Void> start(Runnable work) {
    return CompletableFuture.runAsync(work, POOL);
  }

  /**
   * Waits until all have ended, even if interrupted, and then throws a failure if there was one.
   */
  public static void await(List<CompletableFuture<Void>> tasks) {
    try {
      CompletableFuture.allOf(tasks.toArray(new CompletableFuture<?>[0])).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (RuntimeException) e.getCause();
    }
  }
}
