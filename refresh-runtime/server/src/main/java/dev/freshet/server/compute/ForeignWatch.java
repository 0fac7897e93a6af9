package dev.freshet.server.compute;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.result.Errors;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;

/**
 * Looks for new snapshots of the foreign tables that dynamic tables read. What it finds goes into
 * the catalog, where it makes those tables due like any other change.
 */
public final class ForeignWatch {
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);
  private static final int LOOKS_PER_FRESHNESS = 10;
  private static final int THREADS = 4;

  private final Warehouse warehouse;
  private final Refresher refresher;
  private final Consumer<String> log;
  private final Cancellation stop = new Cancellation();
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(THREADS);

  /** When each table's last look ended. One under way has not, so a slow source gets one thread. */
  private final Map<Long, Instant> lookedAt = new ConcurrentHashMap<>();

  private final Map<Long, Duration> pauses = new HashMap<>();
  private long plannedVersion = -1;

  private ForeignWatch(Warehouse warehouse, Refresher refresher, Consumer<String> log) {
    this.warehouse = warehouse;
    this.refresher = refresher;
    this.log = log;
  }

  public static void runDuring(
      Warehouse warehouse, Refresher refresher, Consumer<String> log, Runnable work) {
    ForeignWatch watch = new ForeignWatch(warehouse, refresher, log);
    watch.threads.scheduleWithFixedDelay(
        () -> watch.logging(watch::startDueLooks), 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
    try {
      work.run();
    } finally {
      watch.end();
    }
  }

  private void startDueLooks() {
    WarehouseVersion version = warehouse.latest();
    if (version.number() != plannedVersion) {
      plan(version);
    }
    pauses.forEach(
        (id, pause) -> {
          if (lookedAt.getOrDefault(id, Instant.MIN).isBefore(Instant.now().minus(pause))) {
            lookedAt.put(id, Instant.MAX);
            threads.execute(
                () -> {
                  logging(() -> refresher.lookAt(id, stop));
                  lookedAt.put(id, Instant.now());
                });
          }
        });
  }

  private void plan(WarehouseVersion version) {
    pauses.clear();
    if (version.tables().stream().anyMatch(Table::isForeign)) {
      for (Table table : version.tables()) {
        if (Definition.isDynamic(table)) {
          Duration pause =
              Definition.of(table)
                  .settings()
                  .freshness()
                  .maxLag()
                  .map(lag -> lag.dividedBy(LOOKS_PER_FRESHNESS))
                  .filter(share -> share.compareTo(LONGEST_PAUSE) < 0)
                  .orElse(LONGEST_PAUSE);
          Refresher.foreignSources(version, List.of(table.id()))
              .forEach(id -> pauses.merge(id, pause, BinaryOperator.minBy(Duration::compareTo)));
        }
      }
    }
    plannedVersion = version.number();
  }

  private void logging(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      if (!stop.isCancelled()) {
        log.accept("cannot look at a foreign table: " + Errors.explain(e).getMessage());
      }
    }
  }

  private void end() {
    stop.cancel();
    threads.shutdown();
    try {
      threads.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
