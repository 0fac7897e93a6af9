package dev.freshet.e2e.kubelet;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Instant;
import java.util.List;

/** A pod's status, written as a kubelet writes it. The container's id holds its process id. */
final class PodReport {
  private final KubernetesClient client;
  private final String address;
  private final ContainerStatus status;
  private ContainerStatus published;
  private String phase = "Pending";

  PodReport(KubernetesClient client, Container container, String address) {
    this.client = client;
    this.address = address;
    status =
        new ContainerStatusBuilder()
            .withName(container.getName())
            .withImage(container.getImage())
            .withImageID("")
            .withReady(false)
            .withRestartCount(0)
            .build();
    waiting("ContainerCreating", null);
  }

  boolean isReady() {
    return status.getReady();
  }

  void waiting(String reason, String message) {
    status.setState(
        new ContainerStateBuilder()
            .withNewWaiting()
            .withReason(reason)
            .withMessage(message)
            .endWaiting()
            .build());
  }

  void running(long processId, Instant now) {
    phase = "Running";
    status.setContainerID("process://" + processId);
    status.setState(new ContainerStateBuilder().withNewRunning(now.toString()).build());
  }

  void ready() {
    status.setReady(true);
  }

  void terminated(int exitCode, String message, Instant now) {
    phase = exitCode == 0 ? "Succeeded" : "Failed";
    status.setReady(false);
    status.setState(
        new ContainerStateBuilder()
            .withNewTerminated()
            .withExitCode(exitCode)
            .withReason(exitCode == 0 ? "Completed" : "Error")
            .withMessage(message)
            .withStartedAt(status.getState().getRunning().getStartedAt())
            .withFinishedAt(now.toString())
            .endTerminated()
            .build());
  }

  /** Turns a termination into a wait for a restart, and gives the number of restarts. */
  int backOff() {
    phase = "Running";
    status.setLastState(status.getState());
    status.setRestartCount(status.getRestartCount() + 1);
    waiting("CrashLoopBackOff", "back-off restarting failed container");
    return status.getRestartCount();
  }

  void publish(Pod pod) {
    if (status.equals(published)) {
      return;
    }
    List<PodCondition> conditions =
        List.of(
            new PodConditionBuilder().withType("PodScheduled").withStatus("True").build(),
            new PodConditionBuilder()
                .withType("Ready")
                .withStatus(isReady() ? "True" : "False")
                .build());
    PodStatus podStatus =
        new PodStatusBuilder(pod.getStatus())
            .withPhase(phase)
            .withPodIP(address)
            .withConditions(conditions)
            .withContainerStatuses(status)
            .build();
    client
        .pods()
        .inNamespace(pod.getMetadata().getNamespace())
        .withName(pod.getMetadata().getName())
        .replaceStatus(new PodBuilder(pod).withStatus(podStatus).build());
    published = new ContainerStatusBuilder(status).build();
  }
}
