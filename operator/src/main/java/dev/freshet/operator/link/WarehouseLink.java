package dev.freshet.operator.link;

import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.catalog.WarehouseClient;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.model.WarehouseObjects;
import dev.freshet.operator.refresh.Activity;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.refresh.RefreshJob;
import dev.freshet.operator.refresh.RefreshPlan;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One warehouse, as the operator last saw it. Each link has its own thread, which applies specs,
 * observes and starts refreshes, so a warehouse that hangs delays no other.
 */
public final class WarehouseLink {
  private static final Logger LOG = LoggerFactory.getLogger(WarehouseLink.class);
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

  /** How soon a new spec is noticed. Those that come within it are applied as one batch. */
  private static final Duration TICK = Duration.ofMillis(200);

  private final ClusterCache cache;
  private final Consumer<FreshetResource<?, ?>> wake;
  private final JobRunner jobs;
  private final ServerRuns serverRuns = new ServerRuns();
  private final Submissions submissions = new Submissions();
  private final ScheduledExecutorService poller;

  /** The failed Jobs that the warehouse has been told of, by name. */
  private final Set<String> reportedJobs = new HashSet<>();

  private volatile PodTemplates pods;
  private volatile String password;
  private volatile Pipeline pipeline;
  private volatile String outage;
  private volatile Instant polledAt = Instant.now();
  private Instant nextPoll = Instant.MIN;

  /** Used under this object's lock. */
  private WarehouseClient sql;

  WarehouseLink(
      KubernetesClient client,
      ClusterCache cache,
      Consumer<FreshetResource<?, ?>> wake,
      PodTemplates pods,
      String password) {
    this.cache = cache;
    this.wake = wake;
    configure(pods, password);
    Warehouse warehouse = pods.warehouse();
    jobs = new JobRunner(client, cache, warehouse);
    String threadName = "link-" + warehouse.namespace() + "/" + warehouse.name();
    poller = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, threadName));
    sql = connection();
    poller.scheduleWithFixedDelay(this::tick, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
  }

  public PodTemplates pods() {
    return pods;
  }

  /** Empty until the first answer, and while the warehouse does not answer. */
  public Optional<Pipeline> pipeline() {
    return Optional.ofNullable(pipeline);
  }

  /** Why the warehouse does not answer. Empty while it does, and until it has been asked. */
  public Optional<String> outage() {
    return Optional.ofNullable(outage);
  }

  /** When its thread last came round, whether or not the warehouse answered. */
  public Instant polledAt() {
    return polledAt;
  }

  /**
   * Has the calls made that put the resource's current spec in the catalog, unless they have been.
   * They must be safe to repeat.
   *
   * @return the pipeline with that spec in it; empty until then, when the resource is woken
   * @throws SqlFailure if the warehouse refused the spec
   */
  public Optional<Pipeline> apply(FreshetResource<?, ?> resource, List<Call> calls)
      throws SqlFailure {
    Optional<Pipeline> applied =
        submissions.isAccepted(resource, calls) ? pipeline() : Optional.empty();
    if (resource instanceof WarehouseMember
        && applied
            .filter(seen -> !seen.catalog().resources().contains(resource.reference()))
            .isPresent()) {
      // Someone has released it by SQL, or the storage is an older copy.
      submissions.withdraw(resource);
      return apply(resource, calls);
    }
    return applied;
  }

  /** Lets go of the resource's tables now, as the policy says. */
  public synchronized void release(FreshetResource<?, ?> resource, String deletionPolicy)
      throws SqlFailure {
    submissions.withdraw(resource);
    sql.call(Call.release(resource.reference(), deletionPolicy));
  }

  void configure(PodTemplates newPods, String newPassword) {
    pods = newPods;
    password = newPassword;
  }

  /** Does not wait for a statement that is under way. */
  void close() {
    poller.execute(this::disconnect);
    poller.shutdown();
  }

  private synchronized void disconnect() {
    sql.close();
  }

  private WarehouseClient connection() {
    return new WarehouseClient(
        WarehouseObjects.endpoint(pods.warehouse()), WarehouseObjects.ADMIN_USER, () -> password);
  }

  private void tick() {
    if (Instant.now().isBefore(nextPoll) && (outage != null || !submissions.hasWaiting())) {
      return;
    }
    try {
      poll();
    } catch (SqlFailure e) {
      LOG.debug("A statement failed; the next poll tries again", e);
    } catch (RuntimeException e) {
      LOG.warn("A poll failed; the next one tries again", e);
    } catch (Error e) {
      Crash.now(e);
    }
    polledAt = Instant.now();
    nextPoll = polledAt.plus(POLL_INTERVAL).minus(TICK);
  }

  private synchronized void poll() throws SqlFailure {
    Members members = new Members(cache, pods.warehouse());
    observe(members, jobs.cached());
    releaseOrphans(members);
    submissions.retain(
        reference -> cache.find(pods.warehouse().namespace(), reference).orElse(null));
    Optional<Submissions.Answers> answers =
        submissions.apply(sql, pipeline.catalog(), Instant.now());
    if (answers.isPresent()) {
      members = new Members(cache, pods.warehouse());
      observe(members, jobs.cached());
      answers.get().publish(wake);
    }
    reportLostRefreshes();
    if (!new RefreshPlan(pipeline, members.tables()).isEmpty()) {
      // The cache may lack a Job that was only just created, so act on the API server's word.
      observe(members, jobs.listed());
      carryOut(new RefreshPlan(pipeline, members.tables()));
    }
  }

  private void carryOut(RefreshPlan plan) {
    for (List<String> run : plan.toRunOnServer()) {
      List<TableRow> tables =
          run.stream()
              .map(name -> pipeline.catalog().table(name).orElseThrow())
              .collect(Collectors.toList());
      serverRuns.start(connection().withoutTimeLimit(), tables, plan.requests(run));
    }
    jobs.carryOut(plan, Instant.now());
  }

  private void observe(Members members, List<Job> jobObjects) throws SqlFailure {
    Instant now = Instant.now();
    Activity activity = jobs.observe(jobObjects, members.ownerUids(), now);
    serverRuns.report(activity);
    Pipeline before = pipeline;
    try {
      pipeline = new Pipeline(sql.readCatalog(), activity, members.syncJobs(), pods, now);
      outage = null;
    } catch (SqlFailure failure) {
      boolean isNews = !failure.getMessage().equals(outage);
      outage = failure.getMessage();
      pipeline = null;
      if (isNews) {
        LOG.info("The warehouse does not answer: {}", outage);
        members.all().forEach(wake);
      }
      throw failure;
    }
    (before == null ? members.all() : members.affected(before, pipeline)).forEach(wake);
  }

  /**
   * Deleting a resource needs no finalizer, and no running operator, because its table is let go of
   * here afterwards. Data is kept: only a finalizer ever drops any.
   */
  private void releaseOrphans(Members members) throws SqlFailure {
    for (String reference : pipeline.catalog().resources()) {
      if (members.get(reference) == null) {
        LOG.info("Releasing what {} managed", reference);
        sql.call(Call.release(reference, DynamicTableSpec.RETAIN));
      }
    }
  }

  /** A pod that was killed wrote no history, and its log goes when its Job does. */
  private void reportLostRefreshes() throws SqlFailure {
    Set<String> failed = new HashSet<>();
    for (TableRow table : pipeline.catalog().tables()) {
      Optional<RefreshJob> job = pipeline.unrecordedFailure(table.name());
      job.map(RefreshJob::name).ifPresent(failed::add);
      if (job.isPresent() && !reportedJobs.contains(job.get().name())) {
        sql.call(
            Call.recordLostRefresh(
                table, job.get().name(), job.get().createdAt(), job.get().problem().orElse("")));
      }
    }
    reportedJobs.clear();
    reportedJobs.addAll(failed);
  }
}
