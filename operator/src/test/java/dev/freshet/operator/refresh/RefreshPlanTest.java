package dev.freshet.operator.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.DynamicTable;
import dev.freshet.operator.Fixtures;
import dev.freshet.operator.World;
import dev.freshet.operator.model.Owners;
import dev.freshet.operator.status.TableHealth;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefreshPlanTest {
  private final World world = new World();

  @Test
  void oneJobRefreshesAChainAndBelongsToItsResources() {
    world.add("a", "base");
    world.add("b", "a");
    world.addUnmanaged("made_in_sql", "b");
    assertThat(world.due()).containsExactly(List.of("a", "b", "made_in_sql"));

    Job job = world.start();
    assertThat(Owners.uids(job))
        .containsExactly("uid-DynamicTable/a", "uid-DynamicTable/b", "uid-Warehouse/main");
    assertThat(job.getSpec().getBackoffLimit()).isZero();
    assertThat(job.getSpec().getTemplate().getSpec().getRestartPolicy()).isEqualTo("Never");
    assertThat(world.plan().isEmpty()).as("the running Job is adopted").isTrue();
  }

  @Test
  void theSameFactsGiveTheSameName() {
    world.add("a");
    String name = world.start().getMetadata().getName();
    world.jobs.clear();
    world.pass(3);
    assertThat(world.start().getMetadata().getName()).isEqualTo(name);
  }

  @Test
  void aJobOfAnotherOwnerIsNotAdopted() {
    world.add("a");
    String name = world.start().getMetadata().getName();
    world.resources.get("a").getMetadata().setUid("made-again");
    assertThat(world.start().getMetadata().getName()).isNotEqualTo(name);
  }

  @Test
  void aRefusedRenameDoesNotStopRefreshes() {
    world.add("a");
    world.resources.get("a").getSpec().tableName = "other";
    assertThat(world.due()).containsExactly(List.of("a"));
  }

  @Test
  void maxPodsIsKept() {
    world.warehouse = Fixtures.warehouse("main", "serverless: {maxPods: 2}");
    world.add("a");
    world.start();
    world.add("b");
    world.add("c");
    assertThat(world.due()).containsExactly(List.of("b"));
  }

  @Test
  void aCommitCountsWhateverBecameOfItsJob() {
    world.add("a");
    Job job = world.start();
    world.commitRefresh("a");
    world.end(job, 137);
    world.pass(3600);
    assertThat(world.plan().isEmpty()).isTrue();
    assertThat(world.conditions("a")).contains("Ready=True/Refreshed", "Stalled=False/Refreshed");
    world.jobs.clear();
    assertThat(world.plan().isEmpty()).isTrue();
  }

  @Test
  void onlyTheLatestEndedJobOfEachTableIsKept() {
    world.add("a");
    Job first = world.start();
    world.commitRefresh("a");
    world.end(first, 0);
    world.set("a", "stale_since", world.now);
    world.pass(60);
    Job second = world.start();
    assertThat(world.plan().toDelete()).isEmpty();
    world.commitRefresh("a");
    world.end(second, 0);
    assertThat(world.plan().toDelete())
        .extracting(RefreshJob::name)
        .containsExactly(first.getMetadata().getName());
  }

  @Test
  void aDependantsJobIsTheLatestOfItsUpstreamToo() {
    world.add("a");
    Job first = world.start();
    world.commitRefresh("a");
    world.end(first, 0);
    world.add("b", "a");
    Job second = world.start();
    world.commitRefresh("b");
    world.end(second, 0);
    assertThat(Owners.uids(second)).containsExactly("uid-DynamicTable/b", "uid-DynamicTable/a");
    assertThat(world.pipeline().jobs().latestThrough("a").map(RefreshJob::name))
        .contains(second.getMetadata().getName());
    assertThat(world.plan().toDelete())
        .extracting(RefreshJob::name)
        .containsExactly(first.getMetadata().getName());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 137})
  void failuresThatTheWarehouseNeverSawBackOff(int exitCode) {
    world.add("a");
    for (int waitSeconds : new int[] {10, 20, 40}) {
      world.end(world.start(), exitCode);
      assertThat(world.pipeline().jobProblem("a").orElseThrow()).contains("exit code " + exitCode);
      world.pass(waitSeconds - 1);
      assertThat(world.due()).isEmpty();
      world.pass(1);
    }
    world.end(world.start(), exitCode);
    world.set("a", "generation", 2);
    assertThat(world.due()).as("a new definition is tried at once").containsExactly(List.of("a"));
  }

  @Test
  void aRecordedFailureIsNotBlamedOnDependants() {
    world.add("a");
    world.add("b", "a");
    Job job = world.start();
    world.recordFailure("a", "division by zero");
    world.end(job, 1);
    world.commitRefresh("a");
    assertThat(world.pipeline().jobProblem("b")).isEmpty();
    assertThat(world.due()).containsExactly(List.of("b"));
  }

  @Test
  void aJobThatCannotStartIsReportedAndThenFreesItsSlot() {
    world.warehouse = Fixtures.warehouse("main", "serverless: {maxPods: 1}");
    world.add("a");
    Job job = world.start();
    world.add("b");
    world.addPod(job, "Pending", "{waiting: {reason: ImagePullBackOff, message: no such image}}");
    assertThat(world.conditions("a")).contains("Stalled=True/JobFailed");
    assertThat(world.plan().isEmpty()).isTrue();

    world.pass(45);
    world.abandon();
    assertThat(world.due()).containsExactly(List.of("b"));
    assertThat(world.pipeline().jobProblem("a").orElseThrow())
        .endsWith("ImagePullBackOff: no such image");
  }

  @Test
  void aLongRefreshIsLeftToRun() {
    world.add("a");
    world.addPod(world.start(), "Running", "{running: {}}");
    world.pass(86_400);
    assertThat(world.plan().isEmpty()).isTrue();
  }

  @Test
  void eachTokenAsksForOneRefresh() {
    world.add("a");
    world.commitRefresh("a");
    world
        .resources
        .get("a")
        .getMetadata()
        .setAnnotations(Map.of(DynamicTable.REFRESH_ANNOTATION, "t1"));
    Job job = world.start();
    assertThat(TableHealth.hasAnswered(world.pipeline(), "a", "t1")).isFalse();
    world.end(job, 0);
    assertThat(TableHealth.hasAnswered(world.pipeline(), "a", "t1")).isTrue();
    assertThat(world.due()).isEmpty();
  }
}
