package dev.freshet.operator.link;

import dev.freshet.crds.Warehouse;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.model.Labels;
import dev.freshet.operator.refresh.Activity;
import dev.freshet.operator.refresh.RefreshJob;
import dev.freshet.operator.refresh.RefreshPlan;
import dev.freshet.operator.refresh.Shortage;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.ScalableResource;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads one warehouse's refresh Jobs, and carries out plans for them. */
final class JobRunner {
  private static final Logger LOG = LoggerFactory.getLogger(JobRunner.class);
  private static final int UNPROCESSABLE = 422;

  private final NonNamespaceOperation<Job, JobList, ScalableResource<Job>> api;
  private final ClusterCache cache;
  private final String namespace;
  private final Map<String, String> labels;
  private final Map<String, Shortage> refusals = new ConcurrentHashMap<>();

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

  Activity observe(List<Job> jobs, Set<String> ownerUids, Instant now) {
    Activity activity =
        Activity.of(jobs, cache.labelled(Pod.class, namespace, labels), ownerUids, now);
    activity.refusals = Map.copyOf(refusals);
    return activity;
  }

  void carryOut(RefreshPlan plan, Instant now) {
    for (RefreshJob job : plan.toDelete()) {
      api.withName(job.name()).withPropagationPolicy(DeletionPropagation.BACKGROUND).delete();
    }
    for (RefreshJob job : plan.toAbandon()) {
      LOG.warn("Giving up on {}", job.problem().orElseThrow());
      ClusterWriter.patch(api.withName(job.name()), job.abandonment(now));
    }
    plan.toStart().forEach((job, tableNames) -> start(job, tableNames, now));
  }

  private void start(Job job, List<String> tableNames, Instant now) {
    String name = job.getMetadata().getName();
    try {
      api.create(job);
      LOG.info("Started Job {}", name);
    } catch (KubernetesClientException e) {
      if (e.getCode() == HttpURLConnection.HTTP_FORBIDDEN || e.getCode() == UNPROCESSABLE) {
        // The Job's name would make the message differ at each attempt.
        String why =
            "cannot create a Job: " + ClusterWriter.explain(e).replace(" \"" + name + "\"", "");
        tableNames.forEach(table -> refusals.put(table, new Shortage(now, why)));
        return;
      }
      if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
        throw e;
      }
      LOG.info("Job {} exists already", name);
    }
    tableNames.forEach(refusals::remove);
  }
}
