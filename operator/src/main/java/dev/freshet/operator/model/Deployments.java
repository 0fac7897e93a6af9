package dev.freshet.operator.model;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The long-lived pods. Each is stopped before its successor starts, so two never run at once. */
public final class Deployments {
  private static final String SPEC_HASH = FreshetResource.GROUP + "/spec-hash";
  private static final String INPUT_VERSION = FreshetResource.GROUP + "/input-version";

  private Deployments() {}

  /** Restarts when the Secret changes, since a process reads its environment only once. */
  public static Deployment server(PodTemplates pods, Secret secret) {
    Warehouse warehouse = pods.warehouse();
    return deployment(
        warehouse,
        Names.of(warehouse.name(), "-server"),
        Labels.server(warehouse),
        pods.configured(pods.server(), Optional.empty()),
        secret.getMetadata().getResourceVersion());
  }

  /** Restarts when the job's definition in the catalog changes. */
  public static Deployment sync(PodTemplates pods, SyncJob job, long catalogGeneration) {
    return deployment(
        job,
        syncName(job),
        Labels.sync(job),
        pods.configured(pods.sync(job), job.podSettings()),
        Long.toString(catalogGeneration));
  }

  public static String syncName(SyncJob job) {
    return Names.of(job.name(), "-sync");
  }

  /** Compares hashes, because the API server and admission hooks add to what was sent. */
  public static boolean isCurrent(Deployment actual, Deployment wanted) {
    Map<String, String> annotations = actual.getMetadata().getAnnotations();
    return annotations != null
        && wanted.getMetadata().getAnnotations().get(SPEC_HASH).equals(annotations.get(SPEC_HASH));
  }

  private static Deployment deployment(
      FreshetResource<?, ?> owner,
      String name,
      Map<String, String> selector,
      PodTemplateSpec pod,
      String inputVersion) {
    pod.getMetadata().setAnnotations(Map.of(INPUT_VERSION, inputVersion));
    return new DeploymentBuilder()
        .withNewMetadata()
        .withNamespace(owner.namespace())
        .withName(name)
        .withLabels(pod.getMetadata().getLabels())
        .addToAnnotations(SPEC_HASH, Names.hash(Serialization.asJson(pod)))
        .withOwnerReferences(Owners.references(List.of(owner)))
        .endMetadata()
        .withNewSpec()
        .withReplicas(1)
        .withRevisionHistoryLimit(1)
        .withNewStrategy()
        .withType("Recreate")
        .endStrategy()
        .withNewSelector()
        .withMatchLabels(selector)
        .endSelector()
        .withTemplate(pod)
        .endSpec()
        .build();
  }
}
