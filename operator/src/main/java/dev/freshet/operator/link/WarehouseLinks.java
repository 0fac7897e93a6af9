package dev.freshet.operator.link;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.model.PodTemplates;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The open links, one for each Warehouse whose server has been deployed. */
public final class WarehouseLinks implements AutoCloseable {
  private final KubernetesClient client;
  private final ClusterCache cache;
  private final Consumer<FreshetResource<?, ?>> wake;
  private final Map<String, WarehouseLink> byUid = new ConcurrentHashMap<>();

  public WarehouseLinks(
      KubernetesClient client, ClusterCache cache, Consumer<FreshetResource<?, ?>> wake) {
    this.client = client;
    this.cache = cache;
    this.wake = wake;
    cache.onChange(
        object -> {
          if (object instanceof Warehouse) {
            closeThoseOfDeletedWarehouses();
          }
        });
  }

  /** Opens the warehouse's link, or gives an open one its new settings. */
  public WarehouseLink open(PodTemplates pods, String password) {
    WarehouseLink link =
        byUid.computeIfAbsent(
            pods.warehouse().getMetadata().getUid(),
            uid -> new WarehouseLink(client, cache, wake, pods, password));
    link.configure(pods, password);
    // The Warehouse may have been deleted while it was being reconciled.
    closeThoseOfDeletedWarehouses();
    return link;
  }

  public Optional<WarehouseLink> find(Warehouse warehouse) {
    return Optional.ofNullable(byUid.get(warehouse.getMetadata().getUid()));
  }

  /** By warehouse, when its link last came round. */
  public Map<String, Instant> polledAt() {
    Map<String, Instant> times = new HashMap<>();
    for (WarehouseLink link : byUid.values()) {
      Warehouse warehouse = link.pods().warehouse();
      times.put(
          "the link to " + warehouse.reference() + " in " + warehouse.namespace(), link.polledAt());
    }
    return times;
  }

  @Override
  public void close() {
    byUid.values().forEach(WarehouseLink::close);
  }

  private void closeThoseOfDeletedWarehouses() {
    byUid.forEach(
        (uid, link) -> {
          boolean deleted =
              cache
                  .latest(Warehouse.class, link.pods().warehouse())
                  .map(Warehouse::isMarkedForDeletion)
                  .orElse(true);
          if (deleted && byUid.remove(uid, link)) {
            link.close();
          }
        });
  }
}
