package dev.freshet.operator.cluster;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.DefaultKubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes the operator's client of the API server. */
public final class Clients {
  private Clients() {}

  /** By the user's kubeconfig if there is one, else as the pod's service account. */
  public static KubernetesClient connect() {
    return connect(Config.autoConfigure(null));
  }

  public static KubernetesClient connect(Config config) {
    return connect(config, Path.of(Config.KUBERNETES_SERVICE_ACCOUNT_TOKEN_PATH));
  }

  static KubernetesClient connect(Config config, Path tokenFile) {
    // Else the client repeats a 404 in a retired API group, where RBAC turns it into a 403.
    System.setProperty("kubernetes.backwardsCompatibilityInterceptor.disable", "true");
    // These guesses at the cause of a 401 or a 403 would come before the API server's own words.
    config.getErrorMessages().clear();
    // The client would read a pod's token only once, but the kubelet replaces it before it expires.
    if (config.getCurrentContext() == null && Files.exists(tokenFile)) {
      config.getRequestConfig().setOauthTokenProvider(() -> readToken(tokenFile));
    }
    return new DefaultKubernetesClient(config);
  }

  private static String readToken(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
