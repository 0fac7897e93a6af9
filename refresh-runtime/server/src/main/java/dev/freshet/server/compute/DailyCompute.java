package dev.freshet.server.compute;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Compute;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.logical.LogicalRunner;
import dev.freshet.sql.logical.LogicalStatus;
import dev.freshet.sql.result.Errors;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Runs logical tables on this process's threads. */
public final class DailyCompute {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
  private static final Duration PAUSE_AFTER_ERROR = Duration.ofSeconds(1);

  private final Warehouse warehouse;
  private final Set<Compute> served;
  private final Cancellation cancellation;
  private final Consumer<String> log;
  private final LogicalRunner runner;
  private final Set<Long> running = ConcurrentHashMap.newKeySet();

  public DailyCompute(
      Warehouse warehouse,
      Refresher refresher,
      Set<Compute> served,
      Cancellation cancellation,
      Consumer<String> log) {
    this.warehouse = warehouse;
    this.served = served;
    this.cancellation = cancellation;
    this.log = log;
    runner =
        new LogicalRunner(
            warehouse,
            refresher,
            Clock.systemUTC(),
            cancellation,
            run -> log.accept(RefreshText.describe(run)));
  }

  /** Gives each table to a method of the runner, upstream first, and names those that fail. */
  public List<String> runAll(BiConsumer<LogicalRunner, Long> method) {
    List<String> failed = new ArrayList<>();
    for (LogicalStatus status : LogicalStatus.allOf(warehouse.latest())) {
      if (!succeeds(() -> method.accept(runner, status.head().id()))) {
        failed.add(status.logicalName().toString());
      }
    }
    cancellation.check();
    for (LogicalStatus status : LogicalStatus.allOf(warehouse.latest())) {
      status
          .waitingFor(Instant.now())
          .ifPresent(cause -> log.accept(status.logicalName() + " waits for " + cause));
    }
    return failed;
  }

  /** Runs tables as they fall due, until other work returns, which it does when it is cancelled. */
  public void runDuring(Runnable work) {
    Phaser threads = new Phaser(1);
    start(threads, () -> poll(threads));
    try {
      work.run();
    } finally {
      cancellation.cancel();
      threads.arriveAndAwaitAdvance();
    }
  }

  private void poll(Phaser threads) {
    long plannedVersion = -1;
    Map<Long, Instant> dueAt = new HashMap<>();
    while (!cancellation.isCancelled()) {
      try {
        WarehouseVersion version = warehouse.latest();
        if (version.number() != plannedVersion) {
          dueAt.clear();
          LogicalStatus.allOf(version).stream()
              .filter(status -> served.contains(status.spec().compute()))
              .forEach(
                  status -> status.dueAt().ifPresent(time -> dueAt.put(status.head().id(), time)));
          plannedVersion = version.number();
        }
        // Each table has a thread, so that no backfill holds up another table's daily run.
        dueAt.forEach(
            (id, time) -> {
              if (!time.isAfter(Instant.now()) && running.add(id)) {
                start(threads, () -> run(id));
              }
            });
      } catch (RuntimeException e) {
        log.accept("cannot schedule logical tables: " + Errors.explain(e).getMessage());
        LockSupport.parkNanos(PAUSE_AFTER_ERROR.toNanos());
      }
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
    }
  }

  private void run(long headId) {
    if (!succeeds(() -> runner.runDue(headId)) && !cancellation.isCancelled()) {
      LockSupport.parkNanos(PAUSE_AFTER_ERROR.toNanos());
    }
    running.remove(headId);
  }

  private boolean succeeds(Runnable work) {
    try {
      work.run();
      return true;
    } catch (RuntimeException | Error e) {
      if (!cancellation.isCancelled()) {
        log.accept(Errors.explain(e).getMessage());
      }
      return false;
    }
  }

  private static void start(Phaser threads, Runnable work) {
    threads.register();
    new Thread(
            () -> {
              try {
                work.run();
              } finally {
                threads.arriveAndDeregister();
              }
            },
            "logical-tables")
        .start();
  }
}
