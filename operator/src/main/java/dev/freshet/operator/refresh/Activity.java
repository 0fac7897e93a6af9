package dev.freshet.operator.refresh;

import dev.freshet.operator.model.Owners;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The refreshes of one warehouse that are under way or have left a trace, outside the catalog. */
public final class Activity {
  /** By table, why the API server would not create its Job the last time. */
  public Map<String, Shortage> refusals = Map.of();

  /** The tables of each refresh that the server is running for the operator. */
  public List<List<String>> serverRuns = List.of();

  /** By table, the last value of the refresh annotation for which the server ran a refresh. */
  public Map<String, String> requestsRunOnServer = Map.of();

  final List<RefreshJob> jobs;

  /** Pods that are still stopping after their Job has gone. Each holds its slot. */
  final int leavingPods;

  private Activity(List<RefreshJob> jobs, int leavingPods) {
    this.jobs = jobs;
    this.leavingPods = leavingPods;
  }

  /** Of the Jobs, only those count that the operator made for one of the owners. */
  public static Activity of(List<Job> jobs, List<Pod> pods, Set<String> ownerUids, Instant now) {
    List<RefreshJob> adopted = RefreshJob.adopt(jobs, pods, ownerUids, now);
    Set<String> jobUids = adopted.stream().map(RefreshJob::uid).collect(Collectors.toSet());
    long leaving =
        pods.stream()
            .filter(pod -> Owners.uids(pod).noneMatch(jobUids::contains) && mayBeRunning(pod, now))
            .count();
    return new Activity(adopted, (int) leaving);
  }

  /** A pod on a lost node stays for ever, so it counts only until its grace period is over. */
  private static boolean mayBeRunning(Pod pod, Instant now) {
    String deadline = pod.getMetadata().getDeletionTimestamp();
    return "Running".equals(pod.getStatus().getPhase())
        && (deadline == null || now.isBefore(Instant.parse(deadline)));
  }
}
