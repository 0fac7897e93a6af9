package dev.freshet.server.compute;

import dev.freshet.engine.run.Cancellation;
import dev.freshet.refresh.RefreshRecord;
import dev.freshet.refresh.Refresher;
import dev.freshet.refresh.TableStatus;
import dev.freshet.schedule.Lingering;
import dev.freshet.schedule.Schedule;
import dev.freshet.schedule.Scheduler;
import dev.freshet.schedule.TableGraph;
import dev.freshet.schedule.TableState;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Keeps the short freshnesses of some tables, in the pod that has just refreshed them. */
public final class LingeringRefresh {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  /** What a pause of the JVM or of the disk may add to a refresh. */
  private static final Scheduler SCHEDULER = new Scheduler(Duration.ofMillis(700));

  private final Warehouse warehouse;
  private final Refresher refresher;
  private final Collection<Long> tableIds;

  public LingeringRefresh(Warehouse warehouse, Refresher refresher, Collection<Long> tableIds) {
    this.warehouse = warehouse;
    this.refresher = refresher;
    this.tableIds = tableIds;
  }

  /**
   * Returns once the tables have been idle for {@link Lingering#IDLE_LIMIT}, or it is cancelled. It
   * throws a refresh's error, since only the operator can retry with more memory.
   */
  public void run(Cancellation cancellation, Consumer<RefreshRecord> log) {
    Instant idleFrom = Instant.now();
    Instant nextDue = Instant.MIN;
    long plannedVersion = -1;
    boolean awaitsRefresh = false;
    while (!cancellation.isCancelled()
        && (awaitsRefresh || Instant.now().isBefore(idleFrom.plus(Lingering.IDLE_LIMIT)))) {
      LockSupport.parkNanos(POLL_INTERVAL.toNanos());
      WarehouseVersion version = warehouse.latest();
      if (version.number() == plannedVersion && Instant.now().isBefore(nextDue)) {
        continue;
      }
      plannedVersion = version.number();
      Collection<TableStatus> statuses = TableStatus.allOf(version, tableIds).values();
      Map<String, Long> served = served(statuses);
      TableGraph graph = LocalCompute.graphOf(statuses);
      Schedule schedule = SCHEDULER.plan(graph, Set.of(), Set.of(), Instant.now());
      nextDue = schedule.runs().isEmpty() ? schedule.nextDue().orElse(Instant.MAX) : Instant.MIN;
      awaitsRefresh = served.keySet().stream().anyMatch(name -> awaitsRefresh(graph, name));
      List<Long> due =
          schedule.runs().stream()
              .flatMap(List::stream)
              .map(served::get)
              .filter(Objects::nonNull)
              .collect(Collectors.toList());
      if (!due.isEmpty()) {
        refresher.refresh(due, cancellation).forEach(log);
        idleFrom = Instant.now();
      }
    }
  }

  /** By name, the ids of the tables whose freshness is still short. */
  private Map<String, Long> served(Collection<TableStatus> statuses) {
    return statuses.stream()
        .filter(
            status -> tableIds.contains(status.table().id()) && Lingering.suits(status.toState()))
        .collect(
            Collectors.toMap(
                status -> status.table().name().toString(), status -> status.table().id()));
  }

  private static boolean awaitsRefresh(TableGraph graph, String name) {
    return graph.table(name).flatMap(TableState::staleSince).isPresent()
        && graph.chain(name).stream()
            .noneMatch(table -> table.isSuspended() || table.failures().isPresent());
  }
}
