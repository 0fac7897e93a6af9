package dev.freshet.operator.refresh;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.model.Names;
import dev.freshet.operator.model.Owners;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.schedule.Scheduler;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What to do about a warehouse's refresh Jobs at one moment. */
public final class RefreshPlan {
  /** From a table falling due to its refresh beginning: a poll, then a pod and a JVM starting. */
  private static final Scheduler SCHEDULER = new Scheduler(Duration.ofSeconds(8));

  private final Pipeline pipeline;
  private final PodTemplates pods;
  private final Map<String, DynamicTable> resources = new HashMap<>();
  private final Map<Job, List<String>> toStart = new LinkedHashMap<>();
  private final List<RefreshJob> toAbandon;
  private final List<RefreshJob> toDelete;

  /**
   * The resources are those of the namespace; the catalog says which of them manage a table here.
   */
  public RefreshPlan(
      Pipeline pipeline, PodTemplates pods, List<DynamicTable> resources, Instant now) {
    this.pipeline = pipeline;
    this.pods = pods;
    for (DynamicTable resource : resources) {
      pipeline
          .catalog()
          .tableOf(resource)
          .ifPresent(table -> this.resources.put(table.name(), resource));
    }
    toAbandon = jobsWhere(RefreshJob::isStuck);
    toDelete = jobsWhere(this::isSuperseded);

    List<RefreshJob> running = jobsWhere(job -> !job.hasEnded());
    Set<String> runningTables = new HashSet<>();
    running.forEach(job -> runningTables.addAll(job.tableNames()));
    int freeSlots = pods.warehouse().getSpec().serverless.maxPods - running.size();
    long sequence =
        pipeline.jobs().stream().mapToLong(job -> job.record().sequence).max().orElse(0);
    for (List<String> run :
        SCHEDULER.plan(pipeline.graph(), runningTables, requested(), now).runs()) {
      if (toStart.size() < freeSlots && run.stream().allMatch(this::hasOwner)) {
        toStart.put(job(run, ++sequence), run);
      }
    }
  }

  /** Each new Job, with the tables that it names. */
  public Map<Job, List<String>> toStart() {
    return toStart;
  }

  /** Jobs that cannot start. Their slots are free once they have been marked. */
  public List<RefreshJob> toAbandon() {
    return toAbandon;
  }

  public List<RefreshJob> toDelete() {
    return toDelete;
  }

  public boolean isEmpty() {
    return toStart.isEmpty() && toAbandon.isEmpty() && toDelete.isEmpty();
  }

  private List<RefreshJob> jobsWhere(Predicate<RefreshJob> condition) {
    return pipeline.jobs().stream().filter(condition).collect(Collectors.toList());
  }

  private boolean isSuperseded(RefreshJob job) {
    return job.hasEnded() && job.tableNames().stream().noneMatch(name -> isLastWord(job, name));
  }

  /**
   * A dependant's Job has a later word, unless this one answers a request that status has yet to
   * show.
   */
  private boolean isLastWord(RefreshJob job, String tableName) {
    Optional<RefreshJob> latest = pipeline.latestJobThrough(tableName);
    return latest.isPresent()
        && pipeline.latestEndedJob(tableName).orElseThrow() == job
        && (latest.get() == job
            || !latest.get().hasEnded()
            || pendingRequest(tableName).isPresent());
  }

  /** False for a table whose resource has just been deleted, and which is about to be released. */
  private boolean hasOwner(String tableName) {
    return resources.containsKey(tableName)
        || pipeline.catalog().table(tableName).flatMap(TableRow::resource).isEmpty();
  }

  private Set<String> requested() {
    return resources.keySet().stream()
        .filter(name -> pendingRequest(name).isPresent())
        .filter(
            name ->
                !pipeline
                    .latestJob(name)
                    .flatMap(job -> job.request(name))
                    .equals(pendingRequest(name)))
        .collect(Collectors.toSet());
  }

  private Optional<String> pendingRequest(String tableName) {
    return Optional.ofNullable(resources.get(tableName)).flatMap(DynamicTable::pendingRefresh);
  }

  /**
   * The same facts give the same name, so two operators that overlap start one Job between them.
   */
  private Job job(List<String> tableNames, long sequence) {
    Warehouse warehouse = pods.warehouse();
    RunRecord record = new RunRecord();
    record.sequence = sequence;
    record.image = pods.image();
    record.chainMark = pipeline.chainMark(pipeline.graph(), tableNames);
    Set<HasMetadata> owners = new LinkedHashSet<>();
    for (String name : tableNames) {
      record.tables.put(name, pipeline.progressMark(name));
      pendingRequest(name).ifPresent(token -> record.requests.put(name, token));
      int failedBefore =
          pipeline.unrecordedFailure(name).map(job -> job.record().attempt).orElse(0);
      record.attempt = Math.max(record.attempt, failedBefore + 1);
      owners.add(resources.containsKey(name) ? resources.get(name) : warehouse);
    }
    for (String name : tableNames) {
      pipeline.graph().chain(name).stream()
          .map(upstream -> resources.get(upstream.name()))
          .filter(Objects::nonNull)
          .forEach(owners::add);
    }
    String json = Serialization.asJson(record);
    String identity = json + warehouse.name() + owners.iterator().next().getMetadata().getUid();
    return new JobBuilder()
        .withNewMetadata()
        .withNamespace(warehouse.namespace())
        .withName(Names.unique(tableNames.get(tableNames.size() - 1), identity, ""))
        .withLabels(Labels.refresh(warehouse))
        .addToAnnotations(RunRecord.ANNOTATION, json)
        .withOwnerReferences(Owners.references(owners))
        .endMetadata()
        .withNewSpec()
        .withBackoffLimit(0)
        .withTemplate(pods.refresh(tableNames))
        .endSpec()
        .build();
  }
}
