package dev.freshet.operator;

import dev.freshet.operator.cluster.Clients;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.link.WarehouseLinks;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.reconcile.DynamicTableReconciler;
import dev.freshet.operator.reconcile.SdkConfiguration;
import dev.freshet.operator.reconcile.Surroundings;
import dev.freshet.operator.reconcile.SyncJobReconciler;
import dev.freshet.operator.reconcile.Wakeups;
import dev.freshet.operator.reconcile.WarehouseReconciler;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import java.security.Security;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the operator together and runs it. */
public final class OperatorMain {
  private static final Logger LOG = LoggerFactory.getLogger(OperatorMain.class);

  private OperatorMain() {}

  /**
   * Watches every namespace until this thread is interrupted.
   *
   * @throws IllegalStateException if the cluster or the image setting is missing
   */
  public static void run() {
    // A new Service is looked up before its name exists, and Java would remember that for 10 s.
    Security.setProperty("networkaddress.cache.negative.ttl", "0");
    try (KubernetesClient client = Clients.connect();
        ClusterCache cache = new ClusterCache(client)) {
      String image = image(client);
      Wakeups wakeups = new Wakeups(cache);
      cache.start();
      SdkConfiguration configuration = new SdkConfiguration();
      try (WarehouseLinks links = new WarehouseLinks(client, cache, wakeups::wake);
          Operator operator = new Operator(client, configuration)) {
        Surroundings surroundings = new Surroundings(client, cache, links, wakeups);
        configuration.register(operator, new WarehouseReconciler(surroundings, image));
        configuration.register(operator, new DynamicTableReconciler(surroundings));
        configuration.register(operator, new SyncJobReconciler(surroundings));
        LOG.info("The operator is running, and starts pods of image {}", image);
        new CountDownLatch(1).await();
      }

    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Every pod runs the operator's own image, so that one setting installs or upgrades them all. */
  private static String image(KubernetesClient client) {
    String image = System.getenv("FRESHET_IMAGE");
    if (image != null) {
      return image;
    }
    String namespace = System.getenv("POD_NAMESPACE");
    String name = System.getenv("POD_NAME");
    if (namespace == null || name == null) {
      throw new IllegalStateException(
          "outside the pod that deploy/ creates, set FRESHET_IMAGE to the image that pods should run");
    }
    return client
        .pods()
        .inNamespace(namespace)
        .withName(name)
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
