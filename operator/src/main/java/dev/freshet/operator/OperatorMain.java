package dev.freshet.operator;

import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.link.WarehouseLinks;
import dev.freshet.operator.model.PodTemplates;
import dev.freshet.operator.reconcile.DynamicTableReconciler;
import dev.freshet.operator.reconcile.SdkConfiguration;
import dev.freshet.operator.reconcile.Surroundings;
import dev.freshet.operator.reconcile.SyncJobReconciler;
import dev.freshet.operator.reconcile.Wakeups;
import dev.freshet.operator.reconcile.WarehouseReconciler;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.DefaultKubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the operator together and runs it. */
public final class OperatorMain {
  private static final Logger LOG = LoggerFactory.getLogger(OperatorMain.class);

  private OperatorMain() {}

  /** Watches every namespace until this thread is interrupted. */
  public static void run() {
    try (KubernetesClient client = new DefaultKubernetesClient(clientConfig());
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

  private static Config clientConfig() {
    // Else the client repeats a 404 in a retired API group, where RBAC turns it into a 403.
    System.setProperty("kubernetes.backwardsCompatibilityInterceptor.disable", "true");
    Config config = Config.autoConfigure(null);
    // These guesses at the cause of a 401 or a 403 would come before the API server's own words.
    config.getErrorMessages().clear();
    // The client reads a pod's token only once, but the kubelet replaces it before it expires.
    Path tokenFile = Path.of(Config.KUBERNETES_SERVICE_ACCOUNT_TOKEN_PATH);
    if (config.getCurrentContext() == null && Files.exists(tokenFile)) {
      config.getRequestConfig().setOauthTokenProvider(() -> readToken(tokenFile));
    }
    return config;
  }

  private static String readToken(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
