package dev.freshet.operator.status;

import dev.freshet.operator.catalog.SyncJobRow;
import dev.freshet.operator.model.PodProblems;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.DeploymentCondition;
import io.fabric8.kubernetes.api.model.apps.DeploymentStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The health of the resources that are a long-lived pod. */
public final class WorkloadHealth {
  private WorkloadHealth() {}

  public static Finding ofServer(Deployment deployment, List<Pod> pods, Optional<String> outage) {
    return notRunning(deployment, pods)
        .or(() -> outage.map(Reason.WAREHOUSE_UNAVAILABLE::because))
        .orElse(Reason.SERVING.because("the server answers SQL"));
  }

  public static Finding ofSyncJob(Deployment deployment, List<Pod> pods, SyncJobRow job) {
    return job.error()
        .map(Reason.SYNC_FAILED::because)
        .or(() -> notRunning(deployment, pods))
        .orElse(
            job.hasCaughtUp()
                ? Reason.CAUGHT_UP.because("it has caught up, and is watching for more")
                : Reason.LOADING.because("it has not caught up with its source yet"));
  }

  private static Optional<Finding> notRunning(Deployment deployment, List<Pod> pods) {
    DeploymentStatus status =
        Objects.requireNonNullElseGet(deployment.getStatus(), DeploymentStatus::new);
    if (deployment.getMetadata().getGeneration().equals(status.getObservedGeneration())
        && isPositive(status.getUpdatedReplicas())
        && status.getUpdatedReplicas().equals(status.getReplicas())
        && isPositive(status.getAvailableReplicas())) {
      return Optional.empty();
    }
    Stream<String> refusals =
        status.getConditions().stream()
            .filter(condition -> "ReplicaFailure".equals(condition.getType()))
            .map(DeploymentCondition::getMessage);
    Stream<String> problems = pods.stream().map(PodProblems::cannotStart).flatMap(Optional::stream);
    String waiting =
        pods.stream()
            .map(PodProblems::unschedulable)
            .flatMap(Optional::stream)
            .findFirst()
            .orElse(
                "the pod of Deployment "
                    + deployment.getMetadata().getName()
                    + " is not ready; if that lasts, kubectl describe on the pod shows why");
    return Optional.of(
        Stream.concat(problems, refusals)
            .findFirst()
            .map(Reason.POD_FAILING::because)
            .orElse(Reason.STARTING.because(waiting)));
  }

  private static boolean isPositive(Integer count) {
    return count != null && count > 0;
  }
}
