package dev.freshet.operator.cluster;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.model.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.OperationContext;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.SharedInformerFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Watched copies of Freshet's resources and of the workloads made for them, so that an idle
 * operator asks the API server for almost nothing. They may lag, and must not be modified. Unlike
 * the SDK's cache, these list again after a watch has expired, and so notice deletions that they
 * missed.
 */
public final class ClusterCache implements AutoCloseable {
  private static final long NO_RESYNC = 0;
  private static final long START_POLL_MILLIS = 50;

  private final SharedInformerFactory factory;
  private final Map<Class<?>, SharedIndexInformer<? extends HasMetadata>> informers =
      new HashMap<>();
  private final List<Consumer<HasMetadata>> listeners = new CopyOnWriteArrayList<>();
  private final AtomicReference<Exception> startFailure = new AtomicReference<>();

  public ClusterCache(KubernetesClient client) {
    factory = client.informers();
    factory.addSharedInformerEventListener(startFailure::set);
    watch(Warehouse.class, Map.of());
    watch(DynamicTable.class, Map.of());
    watch(SyncJob.class, Map.of());
    watch(Deployment.class, Labels.MANAGED);
    watch(Job.class, Labels.MANAGED);
    watch(Pod.class, Labels.MANAGED);
  }

  /** Returns once everything has been listed, so that absence from the cache means something. */
  public void start() throws InterruptedException {
    factory.startAllRegisteredInformers();
    while (!informers.values().stream().allMatch(SharedIndexInformer::hasSynced)) {
      Exception failure = startFailure.get();
      if (failure != null) {
        throw new IllegalStateException(
            "cannot watch the cluster; is deploy/ applied? " + failure.getMessage(), failure);
      }
      Thread.sleep(START_POLL_MILLIS);
    }
  }

  /** The listener hears of each object that is added, changed or deleted. It must not block. */
  public void onChange(Consumer<HasMetadata> listener) {
    listeners.add(listener);
  }

  public <T extends HasMetadata> List<T> all(Class<T> type) {
    List<?> objects = informers.get(type).getIndexer().list();
    return objects.stream().map(type::cast).collect(Collectors.toCollection(ArrayList::new));
  }

  /** Not through the informer's own index, which throws if its last listing was empty. */
  public <T extends HasMetadata> List<T> inNamespace(Class<T> type, String namespace) {
    List<T> objects = all(type);
    objects.removeIf(object -> !namespace.equals(object.getMetadata().getNamespace()));
    return objects;
  }

  public <T extends HasMetadata> List<T> labelled(
      Class<T> type, String namespace, Map<String, String> labels) {
    List<T> objects = inNamespace(type, namespace);
    objects.removeIf(object -> !Labels.areOn(object, labels));
    return objects;
  }

  public <T extends HasMetadata> Optional<T> find(Class<T> type, String namespace, String name) {
    return Optional.ofNullable(
        type.cast(informers.get(type).getIndexer().getByKey(namespace + "/" + name)));
  }

  /** The newest copy of this very object; empty if it is gone, even if another has its name. */
  public <T extends HasMetadata> Optional<T> latest(Class<T> type, T object) {
    ObjectMeta metadata = object.getMetadata();
    return find(type, metadata.getNamespace(), metadata.getName())
        .filter(found -> found.getMetadata().getUid().equals(metadata.getUid()));
  }

  @Override
  public void close() {
    factory.stopAllRegisteredInformers();
  }

  private <T extends HasMetadata> void watch(Class<T> type, Map<String, String> labels) {
    SharedIndexInformer<T> informer =
        factory.sharedIndexInformerFor(type, new OperationContext().withLabels(labels), NO_RESYNC);
    informer.addEventHandler(
        new ResourceEventHandler<T>() {
          @Override
          public void onAdd(T object) {
            listeners.forEach(listener -> listener.accept(object));
          }

          @Override
          public void onUpdate(T before, T after) {
            onAdd(after);
          }

          @Override
          public void onDelete(T object, boolean finalStateUnknown) {
            onAdd(object);
          }
        });
    informers.put(type, informer);
  }
}
