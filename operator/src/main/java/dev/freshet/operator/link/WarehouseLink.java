package dev.freshet.operator.link;

import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.Catalog;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.WarehouseClient;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.model.WarehouseObjects;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.refresh.RefreshJob;
import dev.freshet.operator.refresh.RefreshPlan;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One warehouse, as the operator last saw it. Statements and observations take turns under this
 * object's lock, so a pipeline published after a call always shows that call's effect. Each link
 * has its own thread: a warehouse that hangs delays no other's Jobs.
 */
public final class WarehouseLink {
  private static final Logger LOG = LoggerFactory.getLogger(WarehouseLink.class);
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);

  private final Members members;
  private final JobRunner jobs;
  private final AppliedSpecs applied = new AppliedSpecs();
  private final ScheduledExecutorService poller;
  private volatile PodTemplates pods;
  private volatile Pipeline pipeline;
  private volatile String outage;
  private String password;
  private WarehouseClient sql;

  WarehouseLink(
      KubernetesClient client,
      ClusterCache cache,
      Consumer<FreshetResource<?, ?>> wake,
      PodTemplates pods) {
    this.pods = pods;
    Warehouse warehouse = pods.warehouse();
    members = new Members(cache, warehouse, wake);
    jobs = new JobRunner(client, cache, warehouse);
    String threadName = "link-" + warehouse.namespace() + "/" + warehouse.name();
    poller = Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, threadName));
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

  /**
   * Makes the catalog hold the resource's current spec, unless the outcome is known already.
   *
   * @return the pipeline with that spec in it
   */
  public synchronized Pipeline apply(FreshetResource<?, ?> resource, Call call) throws SqlFailure {
    Pipeline before = pipeline != null ? pipeline : observe(jobs.cached());
    if (applied.isInPlace(resource, before.catalog(), Instant.now())) {
      return before;
    }
    try {
      sql.call(call);
    } catch (SqlFailure failure) {
      applied.refused(resource, failure, before.catalog(), Instant.now());
      throw failure;
    }
    applied.accepted(resource);
    return observe(jobs.cached());
  }

  public synchronized void call(Call call) throws SqlFailure {
    sql.call(call);
  }

  synchronized void configure(PodTemplates newPods, String newPassword) {
    pods = newPods;
    if (!newPassword.equals(password) && !poller.isShutdown()) {
      if (sql == null) {
        poller.scheduleWithFixedDelay(
            this::poll, 0, POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
      } else {
        sql.close();
      }
      password = newPassword;
      sql =
          new WarehouseClient(
              WarehouseObjects.endpoint(pods.warehouse()), WarehouseObjects.ADMIN_USER, password);
    }
  }

  /** Does not wait for a statement that is under way. */
  void close() {
    poller.execute(this::disconnect);
    poller.shutdown();
  }

  private synchronized void disconnect() {
    if (sql != null) {
      sql.close();
    }
  }

  private void poll() {
    try {
      Pipeline seen = observe(jobs.cached());
      releaseOrphans(seen.catalog());
      if (jobs.mayAct(Instant.now()) && !plan(seen).isEmpty()) {
        // The cache may lack a Job that was only just created, so act on the API server's word.
        jobs.carryOut(plan(observe(jobs.listed())), Instant.now());
      } else if (jobs.mayAct(Instant.now())) {
        jobs.forgetRefusals();
      }
    } catch (SqlFailure e) {
      LOG.debug("A statement failed; the next poll tries again", e);
    } catch (RuntimeException e) {
      LOG.warn("A poll failed; the next one tries again", e);
    } catch (Error e) {
      Crash.now(e);
    }
  }

  private RefreshPlan plan(Pipeline seen) {
    return new RefreshPlan(seen, pods, members.tables(), Instant.now());
  }

  private synchronized Pipeline observe(List<Job> jobObjects) throws SqlFailure {
    List<RefreshJob> refreshJobs = jobs.adopt(jobObjects, members.ownerUids(), Instant.now());
    Pipeline before = pipeline;
    try {
      pipeline = new Pipeline(sql.readCatalog(), refreshJobs, jobs.refusals(), pods.image());
      outage = null;
    } catch (SqlFailure failure) {
      boolean isNews = !failure.getMessage().equals(outage);
      outage = failure.getMessage();
      pipeline = null;
      if (isNews) {
        LOG.info("The warehouse does not answer: {}", outage);
        members.wakeAll();
      }
      throw failure;
    }
    if (before == null) {
      members.wakeAll();
    } else {
      members.wakeAffected(before, pipeline);
    }
    return pipeline;
  }

  /**
   * Deleting a resource needs no finalizer, and no running operator, because its table is let go of
   * here afterwards. Data is kept: only a finalizer ever drops any.
   */
  private synchronized void releaseOrphans(Catalog catalog) throws SqlFailure {
    Set<String> present = members.references();
    applied.retain(present);
    for (String reference : catalog.resources()) {
      if (!present.contains(reference)) {
        LOG.info("Releasing what {} managed", reference);
        sql.call(Call.release(reference, DynamicTableSpec.RETAIN));
      }
    }
  }
}
