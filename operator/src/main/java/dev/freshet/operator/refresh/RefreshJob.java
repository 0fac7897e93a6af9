package dev.freshet.operator.refresh;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.freshet.crds.FreshetResource;
import dev.freshet.operator.model.Owners;
import dev.freshet.operator.model.PodProblems;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How one refresh Job stands, read from the Job and its pods. */
public final class RefreshJob {
  private static final Logger LOG = LoggerFactory.getLogger(RefreshJob.class);
  private static final String ABANDONED_AT = FreshetResource.GROUP + "/abandoned-at";
  private static final String ABANDONED_BECAUSE = FreshetResource.GROUP + "/abandoned-because";
  private static final String LACKED_CAPACITY = FreshetResource.GROUP + "/lacked-capacity";
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("ERROR: +out of memory|OutOfMemoryError");

  /** The exit code with which {@code freshet refresh} reports an error itself. */
  private static final int REPORTED_FAILURE = 1;

  private static final Duration PATIENCE_WITHOUT_POD = Duration.ofSeconds(15);

  private static final Duration PATIENCE_WITHOUT_NODE = Duration.ofSeconds(5);
  private static final Duration PATIENCE_WITH_PROBLEM = Duration.ofSeconds(45);

  /** A pod that is pending for no stated reason may be pulling its image slowly. */
  private static final Duration PATIENCE_WITH_PENDING_POD = Duration.ofMinutes(5);

  private final Job job;
  private final RunRecord record;
  private final List<Pod> pods;
  private final Duration age;

  private RefreshJob(Job job, RunRecord record, List<Pod> pods, Instant now) {
    this.job = job;
    this.record = record;
    this.pods = pods;
    age = Duration.between(createdAt(), now);
  }

  /** Those of the Jobs that the operator made for one of the owners, oldest first. */
  static List<RefreshJob> adopt(
      List<Job> jobs, List<Pod> pods, Set<String> ownerUids, Instant now) {
    Map<String, List<Pod>> podsByOwner = new HashMap<>();
    for (Pod pod : pods) {
      Owners.uids(pod)
          .forEach(uid -> podsByOwner.computeIfAbsent(uid, key -> new ArrayList<>()).add(pod));
    }
    List<RefreshJob> adopted = new ArrayList<>();
    for (Job job : jobs) {
      if (job.getMetadata().getDeletionTimestamp() == null
          && Owners.uids(job).anyMatch(ownerUids::contains)) {
        List<Pod> ownPods = podsByOwner.getOrDefault(job.getMetadata().getUid(), List.of());
        readRecord(job).ifPresent(record -> adopted.add(new RefreshJob(job, record, ownPods, now)));
      }
    }
    adopted.sort(
        Comparator.comparing((RefreshJob job) -> job.record.sequence)
            .thenComparing(RefreshJob::name));
    return adopted;
  }

  public String name() {
    return job.getMetadata().getName();
  }

  public Instant createdAt() {
    return Instant.parse(job.getMetadata().getCreationTimestamp());
  }

  public Set<String> tableNames() {
    return record.tables.keySet();
  }

  /** The value of the table's refresh annotation that this Job answers. */
  public Optional<String> request(String tableName) {
    return Optional.ofNullable(record.requests.get(tableName));
  }

  public boolean hasEnded() {
    return condition("Complete").isPresent() || failedAt().isPresent();
  }

  /** Why it failed, or why it has not been able to start so far. */
  public Optional<String> problem() {
    if (condition("Complete").isPresent()) {
      return Optional.empty();
    }
    Optional<JobCondition> failed = condition("Failed");
    Optional<String> problem =
        failed.isEmpty()
            ? startProblem()
            : fromPods(PodProblems::failure).or(() -> failed.map(JobCondition::getMessage));
    return annotation(job, ABANDONED_BECAUSE)
        .or(() -> problem.map(cause -> "Job " + name() + ": " + cause));
  }

  /**
   * The merge patch that stops it and keeps it as evidence. A deadline would not do: the Job
   * controller does not start the clock of a Job that has no pod.
   */
  public Map<String, ?> abandonment(Instant now) {
    Map<String, String> annotations =
        Map.of(
            ABANDONED_AT,
            now.toString(),
            ABANDONED_BECAUSE,
            problem().orElseThrow(),
            LACKED_CAPACITY,
            String.valueOf(lacksCapacity()));
    return Map.of("metadata", Map.of("annotations", annotations), "spec", Map.of("parallelism", 0));
  }

  String uid() {
    return job.getMetadata().getUid();
  }

  /** Whether its program is running or has run. */
  boolean hasStarted() {
    return pods.stream().anyMatch(pod -> !"Pending".equals(pod.getStatus().getPhase()));
  }

  /** Whether the cluster has no room for its pod, which says nothing against the refresh. */
  boolean lacksCapacity() {
    return annotation(job, LACKED_CAPACITY)
        .map(Boolean::parseBoolean)
        .orElse(
            !hasEnded()
                && startProblem().isPresent()
                && (pods.isEmpty() || fromPods(PodProblems::unschedulable).isPresent()));
  }

  boolean hasWaitedForCapacity() {
    return !hasEnded() && lacksCapacity() && age.compareTo(PATIENCE_WITHOUT_NODE) >= 0;
  }

  /** Present if it was given up for lack of capacity. */
  Optional<Shortage> shortage() {
    return failedAt()
        .filter(time -> lacksCapacity())
        .map(time -> new Shortage(time, problem().orElseThrow()));
  }

  /** Whether the kernel killed it for that, or the JVM's heap was full. */
  boolean ranOutOfMemory() {
    return fromPods(PodProblems::termination)
        .filter(
            end ->
                "OOMKilled".equals(end.getReason())
                    || end.getMessage() != null && OUT_OF_MEMORY.matcher(end.getMessage()).find())
        .isPresent();
  }

  RunRecord record() {
    return record;
  }

  Optional<Instant> failedAt() {
    return annotation(job, ABANDONED_AT)
        .or(() -> condition("Failed").map(JobCondition::getLastTransitionTime))
        .map(Instant::parse);
  }

  boolean isStuck() {
    return !hasEnded() && age.compareTo(PATIENCE_WITH_PROBLEM) >= 0 && startProblem().isPresent();
  }

  /** Whether the program ran and chose to fail, instead of being killed or never starting. */
  boolean reportedItsFailure() {
    return fromPods(PodProblems::termination)
        .filter(end -> end.getExitCode() == REPORTED_FAILURE)
        .isPresent();
  }

  private Optional<String> startProblem() {
    if (pods.isEmpty()) {
      return Optional.of("it has no pod; a quota or an admission policy may forbid one")
          .filter(problem -> age.compareTo(PATIENCE_WITHOUT_POD) >= 0);
    }
    if (hasStarted()) {
      return Optional.empty();
    }
    return fromPods(PodProblems::cannotStart)
        .or(() -> fromPods(PodProblems::unschedulable))
        .or(
            () ->
                Optional.of("its pod is still pending; a volume may have failed to mount")
                    .filter(problem -> age.compareTo(PATIENCE_WITH_PENDING_POD) >= 0));
  }

  private <T> Optional<T> fromPods(Function<Pod, Optional<T>> read) {
    return pods.stream().map(read).flatMap(Optional::stream).findFirst();
  }

  private Optional<JobCondition> condition(String type) {
    return Stream.ofNullable(job.getStatus())
        .flatMap(status -> status.getConditions().stream())
        .filter(
            condition -> type.equals(condition.getType()) && "True".equals(condition.getStatus()))
        .findAny();
  }

  private static Optional<String> annotation(Job job, String key) {
    return Optional.ofNullable(job.getMetadata().getAnnotations()).map(all -> all.get(key));
  }

  private static Optional<RunRecord> readRecord(Job job) {
    try {
      String json = annotation(job, RunRecord.ANNOTATION).orElse("null");
      return Optional.ofNullable(Serialization.jsonMapper().readValue(json, RunRecord.class));
    } catch (JsonProcessingException e) {
      LOG.debug("Job {} is not the operator's", job.getMetadata().getName(), e);
      return Optional.empty();
    }
  }
}
