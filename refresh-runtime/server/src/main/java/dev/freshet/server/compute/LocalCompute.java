package dev.freshet.server.compute;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.Compute;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.Refresher;
import dev.freshet.refresh.TableStatus;
import dev.freshet.schedule.Schedule;
import dev.freshet.schedule.Scheduler;
import dev.freshet.schedule.TableGraph;
import dev.freshet.sql.result.Errors;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Keeps dynamic tables fresh on this process's threads. */
public final class LocalCompute {
  /** Other processes commit too, and a look at an unchanged warehouse is one system call. */
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

  private static final Duration PAUSE_AFTER_ERROR = Duration.ofSeconds(1);

  /** Each run uses every core. There are several so that a long one does not hold up the rest. */
  private static final int MAX_RUNS = 4;

  private final Warehouse warehouse;
  private final Refresher refresher;
  private final Set<Compute> served;
  private final Consumer<String> log;
  private final Scheduler scheduler = new Scheduler(POLL_INTERVAL.multipliedBy(5));
  private final Set<List<String>> runs = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean runEnded = new AtomicBoolean();
  private long plannedVersion = -1;
  private Instant nextDue = Instant.MAX;

  /**
   * Tables whose compute is not among those served are refreshed only on the way to one that is.
   */
  public LocalCompute(
      Warehouse warehouse, Refresher refresher, Set<Compute> served, Consumer<String> log) {
    this.warehouse = warehouse;
    this.refresher = refresher;
    this.served = served;
    this.log = log;
  }

  /** Brings every table up to date now, unless it is suspended, and names those that fail. */
  public List<String> refreshAll(Cancellation cancellation) {
    Collection<TableStatus> statuses = TableStatus.allOf(warehouse.latest()).values();
    TableGraph graph = graphOf(statuses);
    List<Long> behind =
        statuses.stream()
            .filter(status -> isServed(status) && isBehind(status))
            .filter(
                status ->
                    graph.chain(nameOf(status)).stream()
                        .noneMatch(table -> table.isSuspended() || table.awaitsLoad()))
            .map(status -> status.table().id())
            .collect(Collectors.toList());
    if (refresh(() -> refresher.refreshAndBackfill(behind, cancellation), cancellation)) {
      return List.of();
    }
    cancellation.check();
    return TableStatus.allOf(warehouse.latest()).values().stream()
        .filter(status -> behind.contains(status.table().id()) && isBehind(status))
        .map(LocalCompute::nameOf)
        .collect(Collectors.toList());
  }

  private static boolean isBehind(TableStatus status) {
    return !status.toState().isLoaded()
        || status.staleSince().isPresent()
        || status.choresAt().filter(Instant.now()::isAfter).isPresent()
        || status.failure().isPresent();
  }

  /** Refreshes tables as they fall due. Returns once cancelled, when its refreshes have stopped. */
  public void run(Cancellation cancellation) {
    Phaser threads = new Phaser(1);
    while (!cancellation.isCancelled()) {
      try {
        startDueRuns(threads, cancellation);
        pause(POLL_INTERVAL);
      } catch (RuntimeException e) {
        log.accept("cannot schedule refreshes: " + Errors.explain(e).getMessage());
        plannedVersion = -1;
        pause(PAUSE_AFTER_ERROR);
      }
    }
    threads.arriveAndAwaitAdvance();
  }

  private void startDueRuns(Phaser threads, Cancellation cancellation) {
    boolean anyEnded = runEnded.getAndSet(false);
    // Read before the version, so that a run that is missing here has its commit there.
    Set<String> running = runs.stream().flatMap(List::stream).collect(Collectors.toSet());
    WarehouseVersion version = warehouse.latest();
    Instant now = Instant.now();
    if (!anyEnded && version.number() == plannedVersion && now.isBefore(nextDue)) {
      return;
    }
    Collection<TableStatus> statuses = TableStatus.allOf(version).values();
    Schedule schedule = scheduler.plan(graphOf(statuses), running, Set.of(), now);
    plannedVersion = version.number();
    nextDue = schedule.nextDue().orElse(Instant.MAX);
    Map<String, Long> servedIds =
        statuses.stream()
            .filter(this::isServed)
            .collect(Collectors.toMap(LocalCompute::nameOf, status -> status.table().id()));
    for (List<String> due : schedule.runs()) {
      List<String> names = due.stream().filter(servedIds::containsKey).collect(Collectors.toList());
      if (!names.isEmpty() && runs.size() < MAX_RUNS) {
        start(
            names,
            names.stream().map(servedIds::get).collect(Collectors.toList()),
            threads,
            cancellation);
      }
    }
  }

  private void start(
      List<String> names, List<Long> tableIds, Phaser threads, Cancellation cancellation) {
    runs.add(names);
    threads.register();
    Runnable run =
        () -> {
          try {
            // The schedule backs off only from failures that could be recorded.
            if (!refresh(() -> refresher.refresh(tableIds, cancellation), cancellation)
                && !cancellation.isCancelled()) {
              pause(PAUSE_AFTER_ERROR);
            }
          } finally {
            runs.remove(names);
            runEnded.set(true);
            threads.arriveAndDeregister();
          }
        };
    new Thread(run, "refresh").start();
  }

  /** Returns whether every table committed. */
  private boolean refresh(Supplier<List<RefreshRecord>> work, Cancellation cancellation) {
    try {
      work.get().forEach(refresh -> log.accept(RefreshText.describe(refresh)));
      return true;
    } catch (RuntimeException | Error e) {
      if (!cancellation.isCancelled()) {
        log.accept(Errors.explain(e).getMessage());
      }
      return false;
    }
  }

  private boolean isServed(TableStatus status) {
    return served.contains(status.definition().settings().compute());
  }

  static TableGraph graphOf(Collection<TableStatus> statuses) {
    return new TableGraph(statuses.stream().map(TableStatus::toState).collect(Collectors.toList()));
  }

  private static String nameOf(TableStatus status) {
    return status.table().name().toString();
  }

  private static void pause(Duration duration) {
    LockSupport.parkNanos(duration.toNanos());
  }
}
