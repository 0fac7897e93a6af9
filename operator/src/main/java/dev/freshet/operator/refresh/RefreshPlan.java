package dev.freshet.operator.refresh;

import dev.freshet.crds.TableResource;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.schedule.Scheduler;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What to do about a warehouse's refreshes at the moment when it was observed. */
public final class RefreshPlan {
  /** From a table falling due to its refresh beginning: a poll, then a pod and a JVM starting. */
  private static final Duration STARTUP = Duration.ofSeconds(8);

  private static final Scheduler SCHEDULER = new Scheduler(STARTUP);

  /** The server also answers queries, so it runs few refreshes at once. */
  private static final int SERVER_SLOTS = 2;

  /** How long a table that found no pod leaves the cluster alone before it asks for one again. */
  private static final Duration SHORTAGE_LIFETIME = Duration.ofMinutes(1);

  private final Pipeline pipeline;
  private final JobHistory jobs;
  private final Instant now;
  private final Lingerers lingerers;
  private final JobFactory factory;
  private final Map<String, TableResource<?, ?>> resources = new HashMap<>();
  private final Set<String> requested;
  private final Map<Job, List<String>> toStart = new LinkedHashMap<>();
  private final List<List<String>> toRunOnServer = new ArrayList<>();
  private final List<RefreshJob> toAbandon;
  private final Set<RefreshJob> toDelete = new LinkedHashSet<>();

  /**
   * The resources are those of the namespace; the catalog says which of them manage a table here.
   */
  public RefreshPlan(Pipeline pipeline, List<TableResource<?, ?>> resources) {
    this.pipeline = pipeline;
    jobs = pipeline.jobs();
    now = pipeline.observedAt();
    for (TableResource<?, ?> resource : resources) {
      pipeline
          .catalog()
          .tableOf(resource)
          .ifPresent(table -> this.resources.put(table.name(), resource));
    }
    lingerers = new Lingerers(pipeline);
    factory = new JobFactory(pipeline, this.resources);
    requested =
        this.resources.keySet().stream().filter(this::isRequested).collect(Collectors.toSet());
    toAbandon = jobs.where(job -> job.isStuck() || job.hasWaitedForCapacity() && !canWait(job));
    toDelete.addAll(jobs.where(this::isSuperseded));
    toDelete.addAll(lingerers.replaced(factory));

    List<List<String>> due = SCHEDULER.plan(pipeline.graph(), busyTables(), requested, now).runs();
    planServerRuns(select(due, name -> pipeline.serverReason(name).isPresent()));
    planJobs(select(due, this::wantsPod));
  }

  /** Each new Job, with the tables that it names. */
  public Map<Job, List<String>> toStart() {
    return toStart;
  }

  /** The tables of each refresh that the server is to be asked for. */
  public List<List<String>> toRunOnServer() {
    return toRunOnServer;
  }

  /** Jobs that cannot start. Their slots are free once they have been marked. */
  public List<RefreshJob> toAbandon() {
    return toAbandon;
  }

  public Set<RefreshJob> toDelete() {
    return toDelete;
  }

  public boolean isEmpty() {
    return toStart.isEmpty()
        && toRunOnServer.isEmpty()
        && toAbandon.isEmpty()
        && toDelete.isEmpty();
  }

  /** By table, the values of the refresh annotation that a refresh of these tables answers. */
  public Map<String, String> requests(List<String> tableNames) {
    Map<String, String> requests = new TreeMap<>();
    tableNames.forEach(name -> pendingRequest(name).ifPresent(token -> requests.put(name, token)));
    return requests;
  }

  /** A Job that only tries whether there are pods again holds nothing up. */
  private Set<String> busyTables() {
    Set<String> busy = new HashSet<>();
    pipeline.activity().serverRuns.forEach(busy::addAll);
    for (RefreshJob job : jobs.where(job -> !job.hasEnded() && !lingerers.contains(job))) {
      job.tableNames().stream()
          .filter(name -> pipeline.shortage(name).isEmpty())
          .forEach(busy::add);
    }
    return busy;
  }

  /** Of each run, the tables that meet the condition and that nothing else is going to refresh. */
  private List<List<String>> select(List<List<String>> runs, Predicate<String> condition) {
    Predicate<String> isOurs =
        name ->
            requested.contains(name)
                || !lingerers.serves(name) && !pipeline.isScheduledByServer(name);
    return runs.stream()
        .map(
            run ->
                run.stream()
                    .filter(isOurs.and(condition).and(this::hasOwner))
                    .collect(Collectors.toList()))
        .filter(run -> !run.isEmpty())
        .collect(Collectors.toList());
  }

  private boolean wantsPod(String tableName) {
    return !pipeline.isScheduledByServer(tableName)
        && pipeline
            .shortage(tableName)
            .map(
                shortage ->
                    !now.isBefore(shortage.foundAt.plus(SHORTAGE_LIFETIME))
                        && jobs.latest(tableName).filter(job -> !job.hasEnded()).isEmpty())
            .orElse(true);
  }

  private void planServerRuns(List<List<String>> runs) {
    int freeSlots = Math.max(0, SERVER_SLOTS - pipeline.activity().serverRuns.size());
    new Packing(pipeline.graph(), run -> "")
        .pack(runs, freeSlots, SERVER_SLOTS).stream().limit(freeSlots).forEach(toRunOnServer::add);
  }

  private void planJobs(List<List<String>> runs) {
    int allSlots = pipeline.pods().warehouse().getSpec().serverless.maxPods;
    List<RefreshJob> running = jobs.where(job -> !job.hasEnded());
    int leaving = pipeline.activity().leavingPods;
    int freeSlots = Math.max(0, allSlots - running.size() - leaving);
    // These are never overdue, so under steady writes they would never get a turn.
    if (running.stream().noneMatch(job -> hasNoDeadline(job.tableNames()))) {
      runs.stream()
          .filter(this::hasNoDeadline)
          .findFirst()
          .ifPresent(run -> Collections.rotate(runs.subList(0, runs.indexOf(run) + 1), 1));
    }
    List<List<String>> packs =
        freeSlots == 0
            ? runs
            : new Packing(pipeline.graph(), factory::settingsMark).pack(runs, freeSlots, allSlots);
    for (List<String> pack : packs.subList(0, Math.min(freeSlots, packs.size()))) {
      Map<String, String> requests = requests(pack);
      List<String> names = requests.isEmpty() ? lingerers.absorbedInto(pack) : pack;
      toStart.put(factory.build(names, requests), names);
    }
    if (packs.size() > freeSlots && leaving == 0) {
      lingerers.toMakeRoom(allSlots).ifPresent(toDelete::add);
    }
  }

  private boolean hasNoDeadline(Collection<String> tableNames) {
    return tableNames.stream()
        .anyMatch(
            name ->
                pendingRequest(name).isPresent()
                    || pipeline.graph().table(name).filter(table -> !table.isLoaded()).isPresent());
  }

  /** Whether the server could still keep every promise if the Job were given up later. */
  private boolean canWait(RefreshJob job) {
    return job.tableNames().stream()
        .flatMap(name -> pipeline.graph().table(name).stream())
        .allMatch(
            table ->
                table
                    .deadline()
                    .filter(now.plus(STARTUP).plus(table.lastDuration().multipliedBy(2))::isBefore)
                    .isPresent());
  }

  private boolean isSuperseded(RefreshJob job) {
    return job.hasEnded() && job.tableNames().stream().noneMatch(name -> isLastWord(job, name));
  }

  /**
   * A dependant's Job has a later word, unless this one answers a request that status has yet to
   * show.
   */
  private boolean isLastWord(RefreshJob job, String tableName) {
    Optional<RefreshJob> latest = jobs.latestThrough(tableName);
    return latest.isPresent()
        && jobs.latestEnded(tableName).orElseThrow() == job
        && (latest.get() == job
            || !latest.get().hasEnded()
            || pendingRequest(tableName).isPresent());
  }

  /** False for a table whose resource has just been deleted, and which is about to be released. */
  private boolean hasOwner(String tableName) {
    return resources.containsKey(tableName)
        || pipeline.catalog().table(tableName).flatMap(TableRow::resource).isEmpty();
  }

  private boolean isRequested(String tableName) {
    return pendingRequest(tableName)
        .filter(token -> !pipeline.hasAttempted(tableName, token))
        .isPresent();
  }

  private Optional<String> pendingRequest(String tableName) {
    // The warehouse queues the request of a logical table, which then falls due.
    return Optional.ofNullable(resources.get(tableName))
        .filter(resource -> !pipeline.isLogical(tableName))
        .flatMap(resource -> resource.pendingRefresh());
  }
}
