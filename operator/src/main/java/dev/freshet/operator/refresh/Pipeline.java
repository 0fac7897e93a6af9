package dev.freshet.operator.refresh;

import dev.freshet.operator.catalog.Catalog;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.model.Names;
import dev.freshet.schedule.Failures;
import dev.freshet.schedule.TableGraph;
import dev.freshet.schedule.TableState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One warehouse's dynamic tables together with their Jobs. The Jobs must have been read before the
 * catalog, so that whatever an ended Job committed is in it. The catalog is believed over a Job: a
 * refresh that committed is a success, whatever became of its pod.
 */
public final class Pipeline {
  private final Catalog catalog;
  private final List<RefreshJob> jobs;
  private final Map<String, String> refusals;
  private final Map<String, RefreshJob> latestJobs = new HashMap<>();
  private final Map<String, RefreshJob> latestEndedJobs = new HashMap<>();
  private final Map<String, RefreshJob> latestJobsThrough = new HashMap<>();
  private final Map<String, RefreshJob> unrecordedFailures = new HashMap<>();
  private final TableGraph graph;

  /**
   * @param jobs oldest first
   * @param refusals by table, why the API server would not create its Job
   * @param image what new Jobs run; a failure of any other image says nothing about them
   */
  public Pipeline(
      Catalog catalog, List<RefreshJob> jobs, Map<String, String> refusals, String image) {
    this.catalog = catalog;
    this.jobs = jobs;
    this.refusals = refusals;
    TableGraph recorded = buildGraph();
    for (RefreshJob job : jobs) {
      for (String name : job.tableNames()) {
        recorded.chain(name).forEach(table -> latestJobsThrough.put(table.name(), job));
        latestJobs.put(name, job);
        if (job.hasEnded()) {
          latestEndedJobs.put(name, job);
        }
      }
    }
    for (RefreshJob job : new HashSet<>(latestEndedJobs.values())) {
      if (job.failedAt().isPresent() && image.equals(job.record().image)) {
        noteUnrecordedFailures(job, recorded);
      }
    }
    graph = unrecordedFailures.isEmpty() ? recorded : buildGraph();
  }

  public Catalog catalog() {
    return catalog;
  }

  /** In it, a table that waits for a SyncJob counts as suspended, and a failed Job as a failure. */
  public TableGraph graph() {
    return graph;
  }

  public List<RefreshJob> jobs() {
    return jobs;
  }

  /** The latest Job that named the table, or one of its dependants. */
  public Optional<RefreshJob> latestJobThrough(String tableName) {
    return Optional.ofNullable(latestJobsThrough.get(tableName));
  }

  Optional<RefreshJob> latestJob(String tableName) {
    return Optional.ofNullable(latestJobs.get(tableName));
  }

  public Optional<RefreshJob> latestEndedJob(String tableName) {
    return Optional.ofNullable(latestEndedJobs.get(tableName));
  }

  /** What keeps the table's Jobs from working, where the warehouse knows nothing of it. */
  public Optional<String> jobProblem(String tableName) {
    return Optional.ofNullable(refusals.get(tableName))
        .or(() -> latestJob(tableName).filter(job -> !job.hasEnded()).flatMap(RefreshJob::problem))
        .or(() -> unrecordedFailure(tableName).flatMap(RefreshJob::problem));
  }

  /** The tables whose row or Jobs differ from those in the earlier pipeline. */
  public Set<String> changedSince(Pipeline earlier) {
    return Stream.concat(catalog.tables().stream(), earlier.catalog.tables().stream())
        .map(TableRow::name)
        .distinct()
        .filter(name -> !facts(name).equals(earlier.facts(name)))
        .collect(Collectors.toSet());
  }

  Optional<RefreshJob> unrecordedFailure(String tableName) {
    return Optional.ofNullable(unrecordedFailures.get(tableName));
  }

  String progressMark(String tableName) {
    return catalog.table(tableName).map(TableRow::progressMark).orElse("");
  }

  String chainMark(TableGraph tables, Collection<String> tableNames) {
    return Names.hash(
        tableNames.stream()
            .flatMap(name -> tables.chain(name).stream())
            .map(table -> progressMark(table.name()))
            .distinct()
            .sorted()
            .collect(Collectors.joining(",")));
  }

  /**
   * A program that chose to fail, and left a trace anywhere in its chains, has explained itself.
   * Otherwise the failure counts against each named table that is still as the Job found it.
   */
  private void noteUnrecordedFailures(RefreshJob job, TableGraph recorded) {
    if (job.reportedItsFailure()
        && !chainMark(recorded, job.tableNames()).equals(job.record().chainMark)) {
      return;
    }
    job.record()
        .tables
        .forEach(
            (name, markAtStart) -> {
              if (latestEndedJobs.get(name) == job && progressMark(name).equals(markAtStart)) {
                unrecordedFailures.put(name, job);
              }
            });
  }

  private TableGraph buildGraph() {
    List<TableState> states = new ArrayList<>();
    for (TableRow row : catalog.tables()) {
      if (row.isDynamic()) {
        TableState.Builder state = row.toState().sources(catalog.sources(row.name()));
        catalog.awaitedSyncJob(row).ifPresent(job -> state.suspended());
        unrecordedFailure(row.name())
            .ifPresent(
                job ->
                    state.failures(
                        Failures.of(job.record().attempt, job.failedAt().orElseThrow())));
        states.add(state.build());
      }
    }
    return new TableGraph(states);
  }

  private List<Object> facts(String name) {
    return List.of(
        catalog.table(name),
        graph.table(name).map(TableState::isSuspended),
        latestJobThrough(name).map(RefreshJob::name),
        latestEndedJob(name).map(RefreshJob::name),
        jobProblem(name));
  }
}
