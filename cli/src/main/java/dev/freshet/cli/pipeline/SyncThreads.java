package dev.freshet.cli.pipeline;

import dev.freshet.crds.SyncJob;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.result.Errors;
import dev.freshet.storage.Warehouse;
import dev.freshet.sync.SyncRunner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The SyncJobs of {@code freshet up}, each on a thread where a cluster would give it a pod. */
public final class SyncThreads implements AutoCloseable {
  /** How long a job runs. */
  public enum Mode {
    /** It takes the files present as complete, and ends. */
    ONCE,
    FOLLOW
  }

  private static final Duration POLL_INTERVAL = Duration.ofMillis(20);

  private final Warehouse warehouse;
  private final Mode mode;
  private final Consumer<String> log;
  private final Cancellation cancellation;
  private final List<Thread> threads = new ArrayList<>();
  private final Set<String> stalled = ConcurrentHashMap.newKeySet();

  public SyncThreads(
      Warehouse warehouse, Mode mode, Consumer<String> log, Cancellation cancellation) {
    this.warehouse = warehouse;
    this.mode = mode;
    this.log = log;
    this.cancellation = cancellation;
  }

  /** Returns once the job has made its first load, or has stalled. */
  void start(SyncJob job, Pipeline pipeline) {
    SyncRunner runner =
        new SyncRunner(warehouse, job.name(), pipeline.environmentOfJobs(warehouse.latest()));
    AtomicBoolean hasReported = new AtomicBoolean();
    Consumer<String> jobLog =
        line -> {
          log.accept(line);
          hasReported.set(true);
        };
    Thread thread = new Thread(() -> run(job, runner, jobLog), "sync-" + job.name());
    threads.add(thread);
    thread.start();
    while (thread.isAlive() && !hasReported.get()) {
      cancellation.check();
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }

  private void run(SyncJob job, SyncRunner runner, Consumer<String> jobLog) {
    try {
      if (mode == Mode.ONCE) {
        runner.loadAll();
      } else {
        runner.run(jobLog);
      }
    } catch (RuntimeException | Error e) {
      stalled.add(job.reference());
      if (!cancellation.isCancelled()) {
        jobLog.accept(Errors.explain(e).in(job.reference()).getMessage());
      }
    }
  }

  /** The jobs that have ended in an error. */
  public Set<String> stalled() {
    return new TreeSet<>(stalled);
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
