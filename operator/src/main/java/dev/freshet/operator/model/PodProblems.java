package dev.freshet.operator.model;

import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import java.util.Optional;
import java.util.Set;

/** Reads from a pod's status, in words for a condition, why it is not doing its work. */
public final class PodProblems {
  private static final Set<String> NORMAL_WAITS = Set.of("ContainerCreating", "PodInitializing");

  private PodProblems() {}

  /** Why its container cannot start or stay up, such as an image that cannot be pulled. */
  public static Optional<String> cannotStart(Pod pod) {
    return container(pod)
        .map(status -> status.getState().getWaiting())
        .filter(
            waiting -> waiting.getReason() != null && !NORMAL_WAITS.contains(waiting.getReason()))
        .map(
            waiting ->
                describe(pod, waiting.getReason(), lastWords(pod).orElse(waiting.getMessage())));
  }

  /** Why no node takes it. */
  public static Optional<String> unschedulable(Pod pod) {
    return pod.getStatus().getConditions().stream()
        .filter(condition -> "Unschedulable".equals(condition.getReason()))
        .findAny()
        .map(condition -> describe(pod, condition.getReason(), condition.getMessage()));
  }

  /** Why it ended in failure. */
  public static Optional<String> failure(Pod pod) {
    PodStatus status = pod.getStatus();
    if (status.getReason() != null) {
      return Optional.of(describe(pod, status.getReason(), status.getMessage()));
    }
    return termination(pod)
        .filter(end -> end.getExitCode() != 0)
        .map(
            end ->
                describe(
                    pod,
                    end.getReason() + " with exit code " + end.getExitCode(),
                    end.getMessage()));
  }

  public static Optional<ContainerStateTerminated> termination(Pod pod) {
    return container(pod).map(status -> status.getState().getTerminated());
  }

  private static Optional<String> lastWords(Pod pod) {
    return container(pod)
        .map(ContainerStatus::getLastState)
        .map(ContainerState::getTerminated)
        .map(ContainerStateTerminated::getMessage);
  }

  private static Optional<ContainerStatus> container(Pod pod) {
    return pod.getStatus().getContainerStatuses().stream()
        .filter(status -> status.getName().equals(PodTemplates.CONTAINER))
        .findAny();
  }

  private static String describe(Pod pod, String reason, String detail) {
    return "pod "
        + pod.getMetadata().getName()
        + ": "
        + reason
        + (detail == null ? "" : ": " + detail.strip());
  }
}
