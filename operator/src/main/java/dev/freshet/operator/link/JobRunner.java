package dev.freshet.operator.link;

import dev.freshet.crds.Warehouse;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.refresh.RefreshJob;
import dev.freshet.operator.refresh.RefreshPlan;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.ScalableResource;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one warehouse's refresh Jobs, and carries out plans for them. */
final class JobRunner {
  private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
  private static final Duration PAUSE_AFTER_REFUSAL = Duration.ofSeconds(5);

  private final NonNamespaceOperation<Job, JobList, ScalableResource<Job>> api;
  private final ClusterCache cache;
  private final String namespace;
  private final Map<String, String> labels;
  private volatile Map<String, String> refusals = Map.of();
  private Instant pausedUntil = Instant.MIN;

  JobRunner(KubernetesClient client, ClusterCache cache, Warehouse warehouse) {
    this.cache = cache;
    namespace = warehouse.namespace();
    labels = Labels.refresh(warehouse);
    api = client.batch().v1().jobs().inNamespace(namespace);
  }

  List<Job> cached() {
    return cache.labelled(Job.class, namespace, labels);
  }

  List<Job> listed() {
    return api.withLabels(labels).list().getItems();
  }

  List<RefreshJob> adopt(List<Job> jobs, Set<String> ownerUids, Instant now) {
    return RefreshJob.adopt(jobs, cache.labelled(Pod.class, namespace, labels), ownerUids, now);
  }

  /** By table, why the API server would not create its Job the last time. */
  Map<String, String> refusals() {
    return refusals;
  }

  void forgetRefusals() {
    refusals = Map.of();
  }

  boolean mayAct(Instant now) {
    return !now.isBefore(pausedUntil);
  }

  void carryOut(RefreshPlan plan, Instant now) {
    for (RefreshJob job : plan.toDelete()) {
      api.withName(job.name()).withPropagationPolicy(DeletionPropagation.BACKGROUND).delete();
    }
    for (RefreshJob job : plan.toAbandon()) {
      LOG.warn("Giving up on {}", job.problem().orElseThrow());
      ClusterWriter.patch(api.withName(job.name()), job.abandonment(now));
    }
    Map<String, String> refused = new HashMap<>();
    plan.toStart()
        .forEach(
            (job, tableNames) ->
                start(job).ifPresent(why -> tableNames.forEach(name -> refused.put(name, why))));
    refusals = refused;
    if (!refused.isEmpty()) {
      pausedUntil = now.plus(PAUSE_AFTER_REFUSAL);
    }
  }

  /** Gives the reason if the Job was refused. */
  private Optional<String> start(Job job) {
    String name = job.getMetadata().getName();
    try {
      api.create(job);
      LOG.info("Started Job {}", name);
    } catch (KubernetesClientException e) {
      if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
        return Optional.of("cannot create a Job: " + ClusterWriter.explain(e));
      }
      LOG.info("Job {} exists already", name);
    }
    return Optional.empty();
  }
}
