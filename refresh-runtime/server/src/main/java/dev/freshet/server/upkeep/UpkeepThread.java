package dev.freshet.server.upkeep;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.result.Errors;
import dev.freshet.storage.Warehouse;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Runs a round of upkeep every second, beside the other work of a server. */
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

  private UpkeepThread(Warehouse warehouse, Consumer<String> log) {
    UpkeepRounds rounds = new UpkeepRounds(warehouse, Clock.systemUTC(), log);
    thread = new Thread(() -> run(rounds, log), "upkeep");
    thread.start();
  }

  private void run(UpkeepRounds rounds, Consumer<String> log) {
    while (!stop.isCancelled()) {
      try {
        rounds.runOne(stop);
      } catch (RuntimeException e) {
        if (!stop.isCancelled()) {
          log.accept("upkeep failed: " + Errors.explain(e).getMessage());
        }
      }
      if (!stop.isCancelled()) {
        LockSupport.parkNanos(PAUSE.toNanos());
      }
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
