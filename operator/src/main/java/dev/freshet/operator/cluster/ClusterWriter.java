package dev.freshet.operator.cluster;

import dev.freshet.operator.model.Deployments;
import dev.freshet.operator.model.Owners;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;

/** Creates and updates objects. It writes only when they differ from what is wanted. */
public final class ClusterWriter {
  private final KubernetesClient client;
  private final ClusterCache cache;

  public ClusterWriter(KubernetesClient client, ClusterCache cache) {
    this.client = client;
    this.cache = cache;
  }

  /** Sets the given fields, as a JSON merge patch, and leaves all others as they are. */
  public static void patch(Resource<?> target, Map<String, ?> fields) {
    PatchContext merge = new PatchContext.Builder().withPatchType(PatchType.JSON_MERGE).build();
    target.patch(merge, Serialization.asJson(fields));
  }

  /** What the API server said, without the request around it. */
  public static String explain(KubernetesClientException failure) {
    return failure.getStatus() != null && failure.getStatus().getMessage() != null
        ? failure.getStatus().getMessage()
        : failure.getMessage();
  }

  /** An existing Secret is never changed. */
  public Secret ensure(Secret wanted) {
    return getOrCreate(
        client.secrets().inNamespace(namespace(wanted)).withName(name(wanted)), wanted);
  }

  public Optional<Secret> findSecret(String namespace, String name) {
    return Optional.ofNullable(client.secrets().inNamespace(namespace).withName(name).get());
  }

  /** An existing claim is only ever made larger. */
  public PersistentVolumeClaim ensure(PersistentVolumeClaim wanted) {
    Resource<PersistentVolumeClaim> target = claim(namespace(wanted), name(wanted));
    PersistentVolumeClaim actual = getOrCreate(target, wanted);
    if (requestedBytes(wanted).compareTo(requestedBytes(actual)) > 0) {
      patch(target, Map.of("spec", Map.of("resources", wanted.getSpec().getResources())));
    }
    return actual;
  }

  public Optional<PersistentVolumeClaim> findClaim(String namespace, String name) {
    return Optional.ofNullable(claim(namespace, name).get());
  }

  /** A Service is left as it is, so that a user may change its type. */
  public void ensure(Service wanted, HasMetadata owner) {
    requireOwner(
        owner,
        getOrCreate(
            client.services().inNamespace(namespace(wanted)).withName(name(wanted)), wanted));
  }

  public Deployment ensure(Deployment wanted, HasMetadata owner) {
    Optional<Deployment> cached =
        cache
            .find(Deployment.class, namespace(wanted), name(wanted))
            .filter(actual -> Owners.owns(owner, actual) && Deployments.isCurrent(actual, wanted));
    if (cached.isPresent()) {
      return cached.get();
    }
    Resource<Deployment> target = deployment(namespace(wanted), name(wanted));
    Deployment actual = requireOwner(owner, getOrCreate(target, wanted));
    return Deployments.isCurrent(actual, wanted)
        ? actual
        : target.lockResourceVersion(actual.getMetadata().getResourceVersion()).replace(wanted);
  }

  /** An Event that cannot be written is dropped: the conditions say the same. */
  public void announce(Event event) {
    try {
      client.v1().events().inNamespace(namespace(event)).create(event);
    } catch (KubernetesClientException e) {
      LoggerFactory.getLogger(ClusterWriter.class).debug("Could not write an Event", e);
    }
  }

  public void deleteDeployment(String name, HasMetadata owner) {
    if (cache
        .find(Deployment.class, namespace(owner), name)
        .filter(found -> Owners.owns(owner, found))
        .isPresent()) {
      deployment(namespace(owner), name)
          .withPropagationPolicy(DeletionPropagation.BACKGROUND)
          .delete();
    }
  }

  private Resource<PersistentVolumeClaim> claim(String namespace, String name) {
    return client.persistentVolumeClaims().inNamespace(namespace).withName(name);
  }

  private Resource<Deployment> deployment(String namespace, String name) {
    return client.apps().deployments().inNamespace(namespace).withName(name);
  }

  private static <T extends HasMetadata> T getOrCreate(Resource<T> target, T wanted) {
    T actual = target.get();
    return actual != null ? actual : target.create(wanted);
  }

  private static <T extends HasMetadata> T requireOwner(HasMetadata owner, T object) {
    if (!Owners.owns(owner, object)) {
      throw new NameTakenException(object, owner);
    }
    return object;
  }

  private static BigDecimal requestedBytes(PersistentVolumeClaim claim) {
    return Quantity.getAmountInBytes(claim.getSpec().getResources().getRequests().get("storage"));
  }

  private static String namespace(HasMetadata object) {
    return object.getMetadata().getNamespace();
  }

  private static String name(HasMetadata object) {
    return object.getMetadata().getName();
  }
}
