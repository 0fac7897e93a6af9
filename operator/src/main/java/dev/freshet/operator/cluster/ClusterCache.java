package dev.freshet.operator.cluster;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.Kinds;
import dev.freshet.operator.model.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Watched copies of Freshet's resources and of the workloads made for them, so that an idle
 * operator asks the API server for almost nothing. They may lag, and must not be modified. Unlike
 * the SDK's cache, these list again after a watch has expired, and so notice deletions that they
 * missed.
 */
public final class ClusterCache implements AutoCloseable {
  private final Optional<String> onlyNamespace;
  private final Map<Class<?>, Mirror<?>> mirrors = new HashMap<>();
  private final List<Consumer<HasMetadata>> listeners = new CopyOnWriteArrayList<>();

  /** Watches the one namespace, if there is one, or else all. */
  public ClusterCache(KubernetesClient client, Optional<String> onlyNamespace) {
    this.onlyNamespace = onlyNamespace;
    Kinds.ALL.forEach(type -> watch(type, client.customResources(type), Map.of()));
    watch(Deployment.class, client.apps().deployments(), Labels.MANAGED);
    watch(Job.class, client.batch().v1().jobs(), Labels.MANAGED);
    watch(Pod.class, client.pods(), Labels.MANAGED);
  }

  /** Returns once everything has been listed, so that absence from the cache means something. */
  public void start() {
    try {
      mirrors.values().forEach(Mirror::start);
    } catch (KubernetesClientException e) {
      throw new IllegalStateException(
          "cannot watch the cluster; is deploy/ applied? " + ClusterWriter.explain(e), e);
    }
  }

  /** The listener hears of each object that is added, changed or deleted. It must not block. */
  public void onChange(Consumer<HasMetadata> listener) {
    listeners.add(listener);
  }

  public <T extends HasMetadata> List<T> all(Class<T> type) {
    return copy(type, mirrors.get(type).all());
  }

  public <T extends HasMetadata> List<T> inNamespace(Class<T> type, String namespace) {
    return copy(type, mirrors.get(type).inNamespace(namespace));
  }

  /** Freshet's resources, of every kind. */
  public List<FreshetResource<?, ?>> resources() {
    List<FreshetResource<?, ?>> resources = new ArrayList<>();
    Kinds.ALL.forEach(type -> resources.addAll(all(type)));
    return resources;
  }

  public List<FreshetResource<?, ?>> resourcesIn(String namespace) {
    List<FreshetResource<?, ?>> resources = new ArrayList<>();
    Kinds.ALL.forEach(type -> resources.addAll(inNamespace(type, namespace)));
    return resources;
  }

  public <T extends HasMetadata> List<T> labelled(
      Class<T> type, String namespace, Map<String, String> labels) {
    List<T> objects = inNamespace(type, namespace);
    objects.removeIf(object -> !Labels.areOn(object, labels));
    return objects;
  }

  public <T extends HasMetadata> Optional<T> find(Class<T> type, String namespace, String name) {
    return mirrors.get(type).find(namespace, name).map(type::cast);
  }

  /** By its {@link FreshetResource#reference}. */
  public Optional<FreshetResource<?, ?>> find(String namespace, String reference) {
    String[] kindAndName = reference.split("/", 2);
    return Kinds.ALL.stream()
        .filter(type -> type.getSimpleName().equals(kindAndName[0]))
        .findAny()
        .flatMap(type -> find(type, namespace, kindAndName[1]));
  }

  /** The newest copy of this very object; empty if it is gone, even if another has its name. */
  public <T extends HasMetadata> Optional<T> latest(Class<T> type, T object) {
    ObjectMeta metadata = object.getMetadata();
    return find(type, metadata.getNamespace(), metadata.getName())
        .filter(found -> found.getMetadata().getUid().equals(metadata.getUid()));
  }

  @Override
  public void close() {
    mirrors.values().forEach(Mirror::stop);
  }

  private static <T> List<T> copy(Class<T> type, Collection<?> objects) {
    return objects.stream().map(type::cast).collect(Collectors.toCollection(ArrayList::new));
  }

  private <T extends HasMetadata, L extends KubernetesResourceList<T>> void watch(
      Class<?> type, MixedOperation<T, L, ?> api, Map<String, String> labels) {
    var scope =
        onlyNamespace.isPresent() ? api.inNamespace(onlyNamespace.get()) : api.inAnyNamespace();
    mirrors.put(
        type,
        new Mirror<>(
            type.getSimpleName(),
            scope.withLabels(labels),
            object -> listeners.forEach(listener -> listener.accept(object))));
  }
}
