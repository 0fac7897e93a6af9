package dev.freshet.operator;

import dev.freshet.operator.cluster.Clients;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.cluster.Leadership;
import dev.freshet.operator.link.WarehouseLink;
import dev.freshet.operator.link.WarehouseLinks;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.monitor.Endpoints;
import dev.freshet.operator.monitor.Metrics;
import dev.freshet.operator.monitor.Watchdog;
import dev.freshet.operator.reconcile.DynamicTableReconciler;
import dev.freshet.operator.reconcile.LogicalTableReconciler;
import dev.freshet.operator.reconcile.SdkConfiguration;
import dev.freshet.operator.reconcile.Surroundings;
import dev.freshet.operator.reconcile.SyncJobReconciler;
import dev.freshet.operator.reconcile.Wakeups;
import dev.freshet.operator.reconcile.WarehouseReconciler;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import java.net.InetSocketAddress;
import java.security.Security;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the operator together and runs it. */
public final class OperatorMain {
  private static final Logger LOG = LoggerFactory.getLogger(OperatorMain.class);

  private final KubernetesClient client;
  private final Endpoints endpoints;
  private final Optional<String> onlyNamespace;

  /** What the operator's thread does while the others work. */
  private interface Wait {
    void run() throws InterruptedException;
  }

  private OperatorMain(
      KubernetesClient client, Endpoints endpoints, Optional<String> onlyNamespace) {
    this.client = client;
    this.endpoints = endpoints;
    this.onlyNamespace = onlyNamespace;
  }

  /**
   * Watches one namespace, or else all, until this thread is interrupted.
   *
   * @param address where to answer probes and scrapes
   * @throws IllegalStateException if the cluster or the image setting is missing, or another
   *     operator has taken over
   */
  public static void run(Optional<String> onlyNamespace, InetSocketAddress address) {
    // A new Service is looked up before its name exists, and Java would remember that for 10 s.
    Security.setProperty("networkaddress.cache.negative.ttl", "0");
    try (KubernetesClient client = Clients.connect();
        Endpoints endpoints = new Endpoints(address)) {
      new OperatorMain(client, endpoints, onlyNamespace).run();
    } catch (InterruptedException e) {
      LOG.info("The operator has stopped");
    }
  }

  private void run() throws InterruptedException {
    String namespace = System.getenv("POD_NAMESPACE");
    String name = System.getenv("POD_NAME");
    Optional<String> givenImage = Optional.ofNullable(System.getenv("FRESHET_IMAGE"));
    if (namespace == null || name == null) {
      String advice =
          "outside the pod that deploy/ creates, set FRESHET_IMAGE to the image that pods should run";
      lead(
          givenImage.orElseThrow(() -> new IllegalStateException(advice)),
          new CountDownLatch(1)::await);
      return;
    }
    String image = givenImage.orElseGet(() -> imageOf(namespace, name));
    try (Leadership leadership = new Leadership(client, namespace, name)) {
      leadership.acquire();
      lead(image, leadership::hold);
      throw new IllegalStateException("it could not renew its Lease, so another may be leading");
    }
  }

  private void lead(String image, Wait whileLeading) throws InterruptedException {
    try (ClusterCache cache = new ClusterCache(client, onlyNamespace)) {
      Wakeups wakeups = new Wakeups(cache);
      cache.start();
      SdkConfiguration sdk = new SdkConfiguration(onlyNamespace);
      try (WarehouseLinks links = new WarehouseLinks(client, cache, wakeups::wake);
          Operator operator = new Operator(client, sdk)) {
        Watchdog watchdog = new Watchdog();
        endpoints.lead(
            () -> watchdog.overdue(cache.resources(), links.polledAt(), Instant.now()),
            () ->
                Metrics.of(
                    cache.resources(),
                    warehouse -> links.find(warehouse).flatMap(WarehouseLink::pipeline)));
        Surroundings surroundings = new Surroundings(client, cache, links, wakeups, watchdog);
        sdk.register(operator, new WarehouseReconciler(surroundings, image));
        sdk.register(operator, new SyncJobReconciler(surroundings));
        sdk.register(operator, new DynamicTableReconciler(surroundings));
        sdk.register(operator, new LogicalTableReconciler(surroundings));
        LOG.info("The operator is running, and starts pods of image {}", image);
        whileLeading.run();
      }
    }
  }

  /** Every pod runs the operator's own image, so that one setting installs or upgrades them all. */
  private String imageOf(String namespace, String podName) {
    return client
        .pods()
        .inNamespace(namespace)
        .withName(podName)
        .require()
        .getSpec()
        .getContainers()
        .stream()
        .filter(container -> container.getName().equals(PodTemplates.CONTAINER))
        .findAny()
        .orElseThrow(
            () -> new IllegalStateException("no container is named " + PodTemplates.CONTAINER))
        .getImage();
  }
}
