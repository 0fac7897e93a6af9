package dev.freshet.e2e.kubelet;

import dev.freshet.operator.model.Labels;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Gives each pod a loopback address, so that all can use the ports that they ask for, and keeps a
 * hosts file in which a Service's name leads straight to a ready pod.
 */
final class Network {
  private final Path hostsFile;

  /** Random, so that clusters on one machine keep apart. */
  private int lastAddress = (2 + new Random().nextInt(240)) << 16 | new Random().nextInt(1 << 16);

  private String published;

  Network(Path hostsFile) {
    this.hostsFile = hostsFile;
  }

  Path hostsFile() {
    return hostsFile;
  }

  String newAddress() {
    lastAddress++;
    return "127."
        + (lastAddress >> 16)
        + "."
        + (lastAddress >> 8 & 255)
        + "."
        + (lastAddress & 255);
  }

  void publish(List<Service> services, List<Pod> pods) throws IOException {
    StringBuilder hosts = new StringBuilder("127.0.0.1 localhost\n");
    for (Service service : services) {
      String name =
          service.getMetadata().getName() + "." + service.getMetadata().getNamespace() + ".svc";
      pods.stream()
          .filter(pod -> serves(pod, service))
          .findFirst()
          .ifPresent(
              pod ->
                  hosts.append(pod.getStatus().getPodIP()).append(' ').append(name).append('\n'));
    }
    if (!hosts.toString().equals(published)) {
      Path next = Files.writeString(hostsFile.resolveSibling("hosts.next"), hosts);
      Files.move(next, hostsFile, StandardCopyOption.ATOMIC_MOVE);
      published = hosts.toString();
    }
  }

  private static boolean serves(Pod pod, Service service) {
    Map<String, String> selector = service.getSpec().getSelector();
    return selector != null
        && pod.getMetadata().getNamespace().equals(service.getMetadata().getNamespace())
        && Labels.areOn(pod, selector)
        && pod.getMetadata().getDeletionTimestamp() == null
        && pod.getStatus().getContainerStatuses().stream().anyMatch(ContainerStatus::getReady);
  }
}
