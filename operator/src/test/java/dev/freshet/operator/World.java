package dev.freshet.operator;

import static dev.freshet.operator.Fixtures.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.catalog.Catalog;
import dev.freshet.operator.catalog.SyncJobRow;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.model.Owners;
import dev.freshet.operator.refresh.Activity;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.refresh.RefreshJob;
import dev.freshet.operator.refresh.RefreshPlan;
import dev.freshet.operator.refresh.Shortage;
import dev.freshet.operator.status.TableHealth;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A warehouse's rows, resources and Jobs as plain values, which a test changes step by step. */
public final class World {
  public final Map<String, DynamicTable> resources = new TreeMap<>();
  public final List<Job> jobs = new ArrayList<>();
  public final List<SyncJobRow> syncJobs = new ArrayList<>();
  public Warehouse warehouse = Fixtures.warehouse("main", "");
  public Instant now = NOW;
  public final List<SyncJob> syncResources = new ArrayList<>();
  public final List<List<String>> serverRuns = new ArrayList<>();
  public final Map<String, Shortage> refusals = new HashMap<>();

  private final Map<String, Map<String, Object>> rows = new TreeMap<>();
  private final Map<String, List<String>> sources = new HashMap<>();
  private final List<Pod> pods = new ArrayList<>();

  /** Adds a table made in SQL, with a freshness of one minute, that has never been refreshed. */
  public void addUnmanaged(String name, String... sourceNames) {
    rows.put(
        name,
        new HashMap<>(
            Map.of(
                "table_name",
                name,
                "table_id",
                rows.size(),
                "kind",
                "dynamic",
                "freshness_ms",
                60_000,
                "generation",
                1)));
    sources.put(name, List.of(sourceNames));
  }

  public void add(String name, String... sourceNames) {
    addUnmanaged(name, sourceNames);
    resources.put(name, Fixtures.table(name, ""));
    set(name, "resource", resources.get(name).reference());
  }

  public void set(String table, String column, Object value) {
    rows.get(table).put(column, value instanceof Instant ? Timestamp.from((Instant) value) : value);
  }

  public void commitRefresh(String table) {
    set(table, "refreshed_generation", rows.get(table).get("generation"));
    set(table, "data_time", now);
    set(table, "stale_since", null);
    set(table, "failures", 0);
  }

  public void recordFailure(String table, String error) {
    set(table, "failures", 1);
    set(table, "last_failure_at", now);
    set(table, "error", error);
  }

  public void pass(int seconds) {
    now = now.plusSeconds(seconds);
  }

  public Pipeline pipeline() {
    Set<String> owners = new HashSet<>(Set.of(warehouse.getMetadata().getUid()));
    resources.values().forEach(resource -> owners.add(resource.getMetadata().getUid()));
    List<TableRow> tables =
        rows.values().stream().map(HashMap::new).map(TableRow::new).collect(Collectors.toList());
    Activity activity = Activity.of(jobs, pods, owners, now);
    activity.serverRuns = serverRuns;
    activity.refusals = refusals;
    return new Pipeline(
        new Catalog(tables, sources, syncJobs),
        activity,
        syncResources,
        Fixtures.pods(warehouse),
        now);
  }

  public RefreshPlan plan() {
    return new RefreshPlan(pipeline(), List.copyOf(resources.values()));
  }

  /** The tables of each Job that is due. */
  public Collection<List<String>> due() {
    return plan().toStart().values();
  }

  /** Creates the one Job that must be due. */
  public Job start() {
    Set<Job> due = plan().toStart().keySet();
    assertThat(due).hasSize(1);
    Job job = due.iterator().next();
    job.getMetadata().setUid("uid-" + job.getMetadata().getName());
    job.getMetadata().setCreationTimestamp(now.toString());
    jobs.add(job);
    return job;
  }

  public void end(Job job, int exitCode) {
    String type = exitCode == 0 ? "Complete" : "Failed";
    job.setStatus(
        Fixtures.parse(
            "{conditions: [{type: "
                + type
                + ", status: 'True', lastTransitionTime: '"
                + now
                + "'}]}",
            JobStatus.class));
    addPod(job, "Failed", "{terminated: {reason: Error, exitCode: " + exitCode + "}}");
  }

  /** Marks the one Job that must be due to be given up. */
  public void abandon() {
    assertThat(plan().toAbandon()).hasSize(1);
    RefreshJob stuck = plan().toAbandon().get(0);
    ObjectMeta marks =
        Serialization.jsonMapper()
            .convertValue(stuck.abandonment(now).get("metadata"), ObjectMeta.class);
    jobs.stream()
        .filter(job -> job.getMetadata().getName().equals(stuck.name()))
        .forEach(job -> job.getMetadata().getAnnotations().putAll(marks.getAnnotations()));
  }

  public void addPod(Job job, String phase, String containerState) {
    setPod(
        job,
        "{phase: "
            + phase
            + ", containerStatuses: [{name: freshet, state: "
            + containerState
            + "}]}");
  }

  public void setPod(Job job, String status) {
    pods.removeIf(pod -> Owners.owns(job, pod));
    pods.add(
        new PodBuilder()
            .withNewMetadata()
            .withName("p")
            .withOwnerReferences(Owners.references(List.of(job)))
            .endMetadata()
            .withStatus(Fixtures.parse(status, PodStatus.class))
            .build());
  }

  /** The table's conditions, each as {@code Type=Status/Reason}. */
  public List<String> conditions(String table) {
    return assess(table).stream()
        .map(
            condition ->
                condition.getType() + "=" + condition.getStatus() + "/" + condition.getReason())
        .collect(Collectors.toList());
  }

  public List<Condition> assess(String table) {
    return TableHealth.assess(pipeline(), table).conditions(resources.get(table), now);
  }
}
