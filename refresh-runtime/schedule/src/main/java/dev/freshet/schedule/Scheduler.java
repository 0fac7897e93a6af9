package dev.freshet.schedule;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The pure function from table states and the time to the refreshes that are due. */
public final class Scheduler {
  /** A refresh is given this many times its last duration. */
  private static final int DURATION_FACTOR = 2;

  /** One part in this many of a freshness is kept in reserve for delays that were not foreseen. */
  private static final int RESERVE_DIVISOR = 10;

  private final Duration startup;

  /**
   * @param startup the time from a table falling due to its refresh beginning: the caller's polling
   *     interval, and what it takes to start a pod or a thread
   */
  public Scheduler(Duration startup) {
    this.startup = startup;
  }

  /**
   * @param running the tables named by runs that have not ended; their chains are left alone
   * @param requested tables that a person asked to refresh: due at once, changed or not, unless
   *     they are suspended or held
   */
  public Schedule plan(TableGraph graph, Set<String> running, Set<String> requested, Instant now) {
    Set<TableState> busy = new HashSet<>();
    running.forEach(name -> busy.addAll(graph.chain(name)));

    Map<TableState, Instant> dueAt = new LinkedHashMap<>();
    for (TableState table : graph.tables()) {
      if (!table.isSuspended()
          && graph.heldBy(table.name()).isEmpty()
          && graph.chain(table.name()).stream().noneMatch(TableState::awaitsLoad)
          && Collections.disjoint(busy, graph.chain(table.name()))) {
        Optional<Instant> time =
            requested.contains(table.name()) ? Optional.of(now) : dueTime(graph, table, now);
        time.ifPresent(due -> dueAt.put(table, due));
      }
    }

    List<TableState> byUrgency = new ArrayList<>(dueAt.keySet());
    byUrgency.sort(Comparator.comparing(dueAt::get));
    Runs runs = new Runs(graph);
    Instant nextDue = null;
    for (TableState table : byUrgency) {
      Instant due = dueAt.get(table);
      // A table that falls due while a run occupies its chain would be late, so it joins that run.
      Set<TableState> occupied = runs.touchedByRunsOverlapping(table);
      if (!due.isAfter(occupied.isEmpty() ? now : now.plus(timeToRefresh(occupied)))) {
        runs.add(table);
      } else if (nextDue == null) {
        nextDue = due;
      }
    }
    return new Schedule(runs.tableNames(), nextDue);
  }

  private Optional<Instant> dueTime(TableGraph graph, TableState table, Instant now) {
    if (table.failures().isPresent()) {
      return table.failures().map(Failures::retryAt);
    }
    if (!table.isLoaded()) {
      return Optional.of(now);
    }
    Duration reserve = table.freshness().maxLag().orElse(Duration.ZERO).dividedBy(RESERVE_DIVISOR);
    Optional<Instant> forFreshness =
        table
            .deadline()
            .map(
                deadline ->
                    deadline.minus(reserve).minus(timeToRefresh(graph.chain(table.name()))));
    // Chores are never overdue, so they go after every table that is.
    Optional<Instant> forChores = table.choresAt().map(time -> time.isBefore(now) ? now : time);
    return Stream.concat(forFreshness.stream(), forChores.stream()).min(Comparator.naturalOrder());
  }

  private Duration timeToRefresh(Set<TableState> tables) {
    return tables.stream()
        .filter(table -> table.staleSince().isPresent() || !table.isLoaded())
        .map(table -> table.lastDuration().multipliedBy(DURATION_FACTOR))
        .reduce(startup, Duration::plus);
  }
}
