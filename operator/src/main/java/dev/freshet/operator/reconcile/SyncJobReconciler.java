package dev.freshet.operator.reconcile;

import dev.freshet.crds.SyncJob;
import dev.freshet.crds.SyncJobStatus;
import dev.freshet.operator.catalog.Call;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.SyncJobRow;
import dev.freshet.operator.link.WarehouseLink;
import dev.freshet.operator.model.Deployments;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.status.Binding;
import dev.freshet.operator.status.Finding;
import dev.freshet.operator.status.Health;
import dev.freshet.operator.status.Reason;
import dev.freshet.operator.status.SpecChecks;
import dev.freshet.operator.status.WorkloadHealth;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Applies a SyncJob to its warehouse, and keeps its pod running. */
public final class SyncJobReconciler extends MemberReconciler<SyncJob, SyncJobStatus> {
  public SyncJobReconciler(Surroundings surroundings) {
    super(surroundings, SyncJob.class, SyncJobStatus.class);
  }

  @Override
  Outcome reconcile(SyncJob job, SyncJobStatus status, Instant now) {
    if (job.isMarkedForDeletion()) {
      return Outcome.unchanged();
    }
    Binding binding = bind(job);
    if (binding.warehouse().isEmpty() || job.isPaused()) {
      // The pod needs no server, and would go on writing to the claim of a deleted Warehouse.
      surroundings.writer.deleteDeployment(Deployments.syncName(job), job);
    }
    return binding
        .obstacle()
        .map(Outcome::of)
        .orElseGet(() -> talkTo(job, binding, now, link -> apply(job, link, status, now)));
  }

  private Outcome apply(SyncJob job, WarehouseLink link, SyncJobStatus status, Instant now)
      throws SqlFailure {
    PodTemplates pods = link.pods();
    Optional<Finding> invalid = SpecChecks.of(job, pods.warehouse());
    if (invalid.isPresent()) {
      // A pod must not keep a Secret that its Warehouse no longer allows.
      surroundings.writer.deleteDeployment(Deployments.syncName(job), job);
      return Outcome.of(invalid.get());
    }
    Optional<Pipeline> pipeline = link.apply(job, Call.applying(job));
    if (pipeline.isEmpty()) {
      return Outcome.unchanged();
    }
    if (job.isPaused()) {
      return Outcome.of(Reason.SUSPENDED.because("it is paused by its annotation"));
    }
    SyncJobRow row = pipeline.get().catalog().syncJob(job.name()).orElseThrow();
    status.warehouse = pods.warehouse().name();
    status.filesLoaded = row.filesLoaded().orElse(null);
    status.rowsWritten = row.rowsWritten().orElse(null);
    status.lastCommitAt = row.lastCommitAt().map(Health::timestamp).orElse(null);

    status.rowsRejected = row.rowsRejected().orElse(null);
    status.position = row.position().orElse(null);
    status.lag = row.lagAt(now);
    status.behindSince = row.behindSince().map(Health::timestamp).orElse(null);
    status.leftAtSource = row.leftAtSource().orElse(null);
    Deployment deployment =
        surroundings.writer.ensure(Deployments.sync(pods, job, row.generation()), job);
    List<Pod> syncPods = surroundings.cache.labelled(Pod.class, job.namespace(), Labels.sync(job));
    return Outcome.of(WorkloadHealth.ofSyncJob(deployment, syncPods, row));
  }
}
