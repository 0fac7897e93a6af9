package dev.freshet.server.upkeep;

import dev.freshet.data.error.FreshetException;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.result.Errors;
import dev.freshet.storage.Warehouse;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Runs a round of upkeep after each second, beside the other work of a process. */
public final class UpkeepThread {
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final Cancellation stop = new Cancellation();
  private final Thread thread;

  public static void runDuring(Warehouse warehouse, Consumer<String> log, Runnable work) {
    UpkeepThread upkeep = new UpkeepThread(warehouse, log);
    try {
      work.run();
    } finally {
      upkeep.stop();
    }
  }

  /** For a command that may be the only one that ever opens the warehouse, however briefly. */
  public static void runDuringAndAfter(
      Warehouse warehouse, Consumer<String> log, Cancellation cancellation, Runnable work) {
    long versionBefore = warehouse.latest().number();
    runDuring(warehouse, log, work);
    if (warehouse.latest().number() != versionBefore) {
      try {
        new UpkeepRounds(warehouse, Clock.systemUTC(), log).runOne(cancellation);
      } catch (FreshetException e) {
        // The work has committed, so the command must not look as if it had failed.
        log.accept("upkeep stopped: " + e.getMessage());
      }
    }
  }

  private UpkeepThread(Warehouse warehouse, Consumer<String> log) {
    UpkeepRounds rounds = new UpkeepRounds(warehouse, Clock.systemUTC(), log);
    thread = new Thread(() -> run(rounds, log), "upkeep");
    thread.start();
  }

  private void run(UpkeepRounds rounds, Consumer<String> log) {
    for (pause(); !stop.isCancelled(); pause()) {
      try {
        rounds.runOne(stop);
      } catch (RuntimeException e) {
        if (!stop.isCancelled()) {
          log.accept("upkeep failed: " + Errors.explain(e).getMessage());
        }
      }
    }
  }

  private void pause() {
    if (!stop.isCancelled()) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  /** Abandons a compaction that is under way, and waits for the thread to end. */
  private void stop() {
    stop.cancel();
    LockSupport.unpark(thread);
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
