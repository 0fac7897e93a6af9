package dev.freshet.operator.refresh;

import dev.freshet.crds.SyncJob;
import dev.freshet.operator.catalog.Catalog;
import dev.freshet.operator.catalog.SyncJobRow;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.model.Names;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.schedule.Failures;
import dev.freshet.schedule.TableGraph;
import dev.freshet.schedule.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private final Activity activity;
  private final PodTemplates pods;
  private final Instant observedAt;
  private final JobHistory jobs;
  private final Map<String, SyncDelay> syncDelays;
  private final Map<String, RefreshJob> unrecordedFailures = new HashMap<>();
  private final TableGraph graph;
  private Set<String> lateUpstreams;

  /** The time is one just before the catalog was read. */
  public Pipeline(
      Catalog catalog,
      Activity activity,
      List<SyncJob> syncJobs,
      PodTemplates pods,
      Instant observedAt) {
    this.catalog = catalog;
    this.activity = activity;
    this.pods = pods;
    this.observedAt = observedAt;
    syncDelays = SyncDelay.byTarget(catalog, syncJobs);
    TableGraph recorded = buildGraph();
    jobs = new JobHistory(activity.jobs, recorded);
    // A failure of another image says nothing about the Jobs to come.
    jobs.where(job -> job.failedAt().isPresent() && pods.image().equals(job.record().image))
        .forEach(job -> noteUnrecordedFailures(job, recorded));
    graph = unrecordedFailures.isEmpty() ? recorded : buildGraph();
  }

  public Catalog catalog() {
    return catalog;
  }

  /** In it, a table that waits for a SyncJob counts as suspended, and a failed Job as a failure. */
  public TableGraph graph() {
    return graph;
  }

  public JobHistory jobs() {
    return jobs;
  }

  /** Lag is judged at this time: by any later one, a refresh may have committed unseen. */
  public Instant observedAt() {
    return observedAt;
  }

  /** The longest delay among the SyncJobs that feed the table, at any distance. */
  public Optional<SyncDelay> syncDelay(String tableName) {
    return syncDelays.isEmpty()
        ? Optional.empty()
        : graph.chain(tableName).stream()
            .flatMap(table -> table.sources().stream())
            .map(syncDelays::get)
            .filter(Objects::nonNull)
            .min(Comparator.comparing(SyncDelay::since));
  }

  /**
   * What a logical table's due run waits for, where the warehouse cannot tell that a job is down.
   */
  public Optional<SyncDelay> syncDelayBeforeDayEnd(TableRow table) {
    return table
        .logical()
        .filter(dates -> !dates.nextRunAt().isAfter(observedAt))
        .flatMap(
            dates ->
                feeding(table.name(), new HashSet<>()).stream()
                    .map(syncDelays::get)
                    .filter(
                        delay -> delay != null && delay.since().isBefore(dates.nextDateEndsAt()))
                    .min(Comparator.comparing(SyncDelay::since)));
  }

  private Set<String> feeding(String tableName, Set<String> found) {
    for (String source : catalog.sources(tableName)) {
      if (!isLogical(source) && found.add(source)) {
        feeding(source, found);
      }
    }
    return found;
  }

  boolean isLogical(String tableName) {
    return catalog.table(tableName).flatMap(TableRow::logical).isPresent();
  }

  /** How long the oldest change that the table lacks has waited, in the warehouse or before it. */
  public Duration lag(TableState table) {
    return lagSince(
        Stream.concat(
            table.staleSince().stream(), syncDelay(table.name()).map(SyncDelay::since).stream()));
  }

  public Duration lag(SyncJobRow job) {
    return lagSince(
        job.targets().stream().map(syncDelays::get).filter(Objects::nonNull).map(SyncDelay::since));
  }

  /** A table without a freshness of its own is late when any table that reads it is. */
  public boolean isLate(TableState table) {
    return table
        .freshness()
        .maxLag()
        .map(limit -> lag(table).compareTo(limit) >= 0)
        .orElseGet(() -> !lag(table).isZero() && lateUpstreams().contains(table.name()));
  }

  /** Why the server, not a Job, refreshes the table. */
  public Optional<String> serverReason(String tableName) {
    if (catalog.table(tableName).filter(TableRow::isLocal).isPresent()) {
      return Optional.of("its compute is Local");
    }
    return pods.warehouse().getSpec().serverless.enabled
        ? shortage(tableName).map(shortage -> shortage.cause)
        : Optional.of("serverless is disabled on Warehouse " + pods.warehouse().name());
  }

  /** What keeps the table's Jobs from working, where the warehouse knows nothing of it. */
  public Optional<String> jobProblem(String tableName) {
    return jobs.latest(tableName)
        .filter(job -> !job.hasEnded() && !job.lacksCapacity())
        .flatMap(RefreshJob::problem)
        .or(() -> unrecordedFailure(tableName).flatMap(RefreshJob::problem));
  }

  /** The table's latest Job, if that failed without the warehouse knowing. */
  public Optional<RefreshJob> unrecordedFailure(String tableName) {
    return Optional.ofNullable(unrecordedFailures.get(tableName));
  }

  /** Whether a refresh for this value of the annotation has run to its end, well or not. */
  public boolean hasAttempted(String tableName, String request) {
    return request.equals(activity.requestsRunOnServer.get(tableName))
        || jobs.latestEnded(tableName)
            .filter(job -> !job.lacksCapacity())
            .flatMap(job -> job.request(tableName))
            .equals(Optional.of(request));
  }

  public JobMemory memory() {
    return new JobMemory(this);
  }

  /** The tables whose row, lateness or Jobs differ from those in the earlier pipeline. */
  public Set<String> changedSince(Pipeline earlier) {
    return Stream.concat(catalog.tables().stream(), earlier.catalog.tables().stream())
        .map(TableRow::name)
        .distinct()
        .filter(name -> !facts(name).equals(earlier.facts(name)))
        .collect(Collectors.toSet());
  }

  Activity activity() {
    return activity;
  }

  PodTemplates pods() {
    return pods;
  }

  /** Present from when the table's Job found no pod until a later one has one running. */
  Optional<Shortage> shortage(String tableName) {
    if (jobs.latest(tableName).filter(job -> !job.hasEnded() && job.hasStarted()).isPresent()) {
      return Optional.empty();
    }
    return Optional.ofNullable(activity.refusals.get(tableName))
        .or(() -> jobs.latestEnded(tableName).flatMap(RefreshJob::shortage));
  }

  /** Whether the server refreshes the table by itself when it is due. */
  boolean isScheduledByServer(String tableName) {
    return !pods.warehouse().getSpec().serverless.enabled
        || catalog.table(tableName).filter(TableRow::isLocal).isPresent();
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

  private Duration lagSince(Stream<Instant> changes) {
    return changes
        .filter(observedAt::isAfter)
        .min(Comparator.naturalOrder())
        .map(since -> Duration.between(since, observedAt))
        .orElse(Duration.ZERO);
  }

  private synchronized Set<String> lateUpstreams() {
    if (lateUpstreams == null) {
      lateUpstreams =
          graph.tables().stream()
              .filter(table -> table.freshness().maxLag().isPresent() && isLate(table))
              .flatMap(table -> graph.chain(table.name()).stream())
              .map(TableState::name)
              .collect(Collectors.toSet());
    }
    return lateUpstreams;
  }

  /**
   * A program that chose to fail, and left a trace anywhere in its chains, has explained itself.
   * Otherwise the failure counts against each named table that is still as the Job found it.
   */
  private void noteUnrecordedFailures(RefreshJob job, TableGraph recorded) {
    if (job.lacksCapacity()
        || job.reportedItsFailure()
            && !chainMark(recorded, job.tableNames()).equals(job.record().chainMark)) {
      return;
    }
    job.record()
        .tables
        .forEach(
            (name, markAtStart) -> {
              if (jobs.latestEnded(name).orElseThrow() == job
                  && progressMark(name).equals(markAtStart)) {
                unrecordedFailures.put(name, job);
              }
            });
  }

  private TableGraph buildGraph() {
    List<TableState> states = new ArrayList<>();
    for (TableRow row : catalog.tables()) {
      if (row.isScheduled()) {
        // A logical table is in no chain: it neither holds up its readers nor runs for them.
        List<String> sources = new ArrayList<>(catalog.sources(row.name()));
        sources.removeIf(name -> row.logical().isPresent() || isLogical(name));
        TableState.Builder state = row.toState().sources(sources);
        syncDelayBeforeDayEnd(row).ifPresent(delay -> state.suspended());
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
        graph.table(name).map(this::isLate),
        syncDelay(name).map(SyncDelay::description),
        jobs.latestThrough(name).map(RefreshJob::name),
        jobs.latestEnded(name).map(RefreshJob::name),
        Optional.ofNullable(activity.requestsRunOnServer.get(name)),
        serverReason(name),
        jobProblem(name));
  }
}
