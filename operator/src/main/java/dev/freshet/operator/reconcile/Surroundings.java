package dev.freshet.operator.reconcile;

import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.cluster.ClusterWriter;
import dev.freshet.operator.link.WarehouseLinks;
import dev.freshet.operator.monitor.Watchdog;
import io.fabric8.kubernetes.client.KubernetesClient;

/** What every reconciler works with. */
public final class Surroundings {
  final KubernetesClient client;
  final ClusterCache cache;
  final ClusterWriter writer;
  final WarehouseLinks links;
  final Wakeups wakeups;
  final Watchdog watchdog;

  public Surroundings(
      KubernetesClient client,
      ClusterCache cache,
      WarehouseLinks links,
      Wakeups wakeups,
      Watchdog watchdog) {
    this.watchdog = watchdog;
    this.client = client;
    this.cache = cache;
    this.links = links;
    this.wakeups = wakeups;
    writer = new ClusterWriter(client, cache);
  }
}
