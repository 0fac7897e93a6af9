package dev.freshet.operator.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.TableResource;
import dev.freshet.operator.Fixtures;
import dev.freshet.operator.World;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Where a refresh runs, and with what. */
class ComputeTest {
  private static final String NO_NODE =
      "{phase: Pending, conditions: [{type: PodScheduled, reason: Unschedulable, message: no node}]}";

  private final World world = new World();

  private static PodSpec pod(Job job) {
    return job.getSpec().getTemplate().getSpec();
  }

  private static String memory(Job job) {
    return pod(job).getContainers().get(0).getResources().getLimits().get("memory").toString();
  }

  @Test
  void withoutANodeTheServerRefreshesUntilAPodRunsAgain() {
    world.add("a");
    world.setPod(world.start(), NO_NODE);
    assertThat(world.conditions("a")).contains("Stalled=False/FirstRefresh");
    world.pass(5);
    world.abandon();
    assertThat(world.plan().toRunOnServer()).containsExactly(List.of("a"));
    assertThat(world.due()).isEmpty();

    world.serverRuns.add(List.of("a"));
    assertThat(world.plan().isEmpty()).isTrue();
    world.serverRuns.clear();
    world.commitRefresh("a");
    assertThat(world.conditions("a")).contains("Ready=True/RefreshedOnServer");
    assertThat(world.assess("a").get(0).getMessage()).endsWith("Unschedulable: no node");

    world.set("a", "stale_since", world.now);
    world.pass(60);
    Job probe = world.start();
    assertThat(world.plan().toRunOnServer()).as("it does not wait for the Job").hasSize(1);
    world.addPod(probe, "Running", "{running: {}}");
    assertThat(world.pipeline().serverReason("a")).isEmpty();
  }

  @Test
  void aTableWithTimeToSpareWaitsLongerForAPod() {
    world.add("a");
    world.set("a", "freshness_ms", 3_600_000);
    world.commitRefresh("a");
    world.set("a", "stale_since", world.now);
    world.pass(3300);
    world.start();
    world.pass(44);
    assertThat(world.plan().isEmpty()).isTrue();
    world.pass(1);
    world.abandon();
    assertThat(world.pipeline().serverReason("a").orElseThrow()).contains("it has no pod");
  }

  @Test
  void aJobThatTheApiServerRefusesRunsOnTheServer() {
    world.add("a");
    world.refusals.put("a", new Shortage(world.now, "exceeded quota"));
    assertThat(world.plan().toRunOnServer()).containsExactly(List.of("a"));
    assertThat(world.due()).isEmpty();
  }

  @Test
  void whatTheServerSchedulesItselfNeedsTheOperatorOnlyForARequest() {
    world.add("a");
    world.set("a", "compute", "local");
    assertThat(world.plan().isEmpty()).isTrue();
    world.set("a", "compute", "serverless");
    world.warehouse = Fixtures.warehouse("main", "serverless: {enabled: false}");
    assertThat(world.plan().isEmpty()).isTrue();

    world
        .resources
        .get("a")
        .getMetadata()
        .setAnnotations(Map.of(TableResource.REFRESH_ANNOTATION, "1"));
    assertThat(world.plan().toRunOnServer()).containsExactly(List.of("a"));
    assertThat(world.due()).isEmpty();
  }

  @Test
  void memoryDoublesUpToTheLimitAndStays() {
    world.warehouse = Fixtures.warehouse("main", "serverless: {maxMemory: 3Gi}");
    world.add("a");
    for (String limit : List.of("1024Mi", "2048Mi", "3072Mi")) {
      Job job = world.start();
      assertThat(memory(job)).isEqualTo(limit);
      world.end(job, 137);
      world.addPod(job, "Failed", "{terminated: {reason: OOMKilled, exitCode: 137}}");
      assertThat(world.conditions("a"))
          .contains(
              limit.equals("3072Mi")
                  ? "Stalled=True/OutOfMemory"
                  : "Reconciling=True/RetryingWithMoreMemory");
      world.pass(60);
    }
    world.end(world.start(), 0);
    world.commitRefresh("a");
    world.set("a", "stale_since", world.now);
    world.pass(60);
    assertThat(memory(world.start())).isEqualTo("3072Mi");
  }

  @Test
  void aFullHeapUpstreamRaisesTheMemoryOfItsRetry() {
    world.add("a");
    world.commitRefresh("a");
    world.add("b", "a");
    Job job = world.start();
    world.recordFailure("a", "out of memory");
    world.end(job, 1);
    world.pass(10);
    assertThat(memory(world.start())).isEqualTo("2048Mi");
  }

  @Test
  void aTablesSettingsReplaceTheWarehousesFieldByField() {
    world.warehouse =
        Fixtures.warehouse(
            "main",
            "allowedServiceAccounts: [etl], pod: {nodeSelector: {pool: a}, tolerations: [{key: batch}]}");
    world.add("a");
    world.resources.put(
        "a",
        Fixtures.table(
            "a",
            "pod: {nodeSelector: {pool: b}, serviceAccountName: etl, resources: {limits: {cpu: 2, memory: 4Gi}}}"));
    Job job = world.start();
    assertThat(pod(job).getNodeSelector()).isEqualTo(Map.of("pool", "b"));
    assertThat(pod(job).getTolerations().get(0).getKey()).isEqualTo("batch");
    assertThat(pod(job).getServiceAccountName()).isEqualTo("etl");
    assertThat(pod(job).getAutomountServiceAccountToken()).isFalse();
    assertThat(memory(job)).isEqualTo("4096Mi");

    world.jobs.clear();
    world.warehouse = Fixtures.warehouse("main", "");
    assertThat(pod(world.start()).getServiceAccountName()).as("no longer allowed").isNull();
  }

  @Test
  void theMostOverdueGoesFirst() {
    world.warehouse = Fixtures.warehouse("main", "serverless: {maxPods: 2}");
    for (String name : List.of("c", "a", "b")) {
      world.add(name);
      world.commitRefresh(name);
      world.set(name, "stale_since", world.now);
      world.pass(60);
    }
    assertThat(world.due()).containsExactly(List.of("c"), List.of("a"));
  }

  @Test
  void afterTwoWeeksAwayEachTableCatchesUpOnceUpstreamFirstWithinThePodLimit() {
    world.warehouse = Fixtures.warehouse("main", "serverless: {maxPods: 3}");
    for (int i = 0; i < 200; i++) {
      world.add("t" + i, i % 4 == 0 ? "base" : "t" + (i - 1));
      world.commitRefresh("t" + i);
      world.set("t" + i, "stale_since", world.now);
    }
    world.pass(14 * 86_400);

    List<String> refreshed = new ArrayList<>();
    for (var due = world.plan().toStart(); !due.isEmpty(); due = world.plan().toStart()) {
      assertThat(due.size()).isLessThanOrEqualTo(3);
      due.values().forEach(refreshed::addAll);
      refreshed.forEach(world::commitRefresh);
    }
    assertThat(refreshed).hasSize(200).doesNotHaveDuplicates();
    for (int i = 0; i < 200; i += 4) {
      assertThat(refreshed)
          .containsSubsequence("t" + i, "t" + (i + 1), "t" + (i + 2), "t" + (i + 3));
    }
  }
}
