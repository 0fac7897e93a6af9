package dev.freshet.operator.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.TableResource;
import dev.freshet.operator.Fixtures;
import dev.freshet.operator.World;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LingeringTest {
  private final World world = new World();

  private void addShort(String name, String... sources) {
    world.add(name, sources);
    world.set(name, "freshness_ms", 2000);
  }

  /** Starts the Job that is due, which commits and stays, while a change arrives. */
  private Job linger(String... tables) {
    Job job = world.start();
    world.addPod(job, "Running", "{running: {}}");
    world.pass(1);
    for (String table : tables) {
      world.commitRefresh(table);
      world.set(table, "stale_since", world.now);
    }
    return job;
  }

  private static List<String> arguments(Job job) {
    return job.getSpec().getTemplate().getSpec().getContainers().get(0).getArgs();
  }

  private List<String> deleted() {
    return world.plan().toDelete().stream().map(RefreshJob::name).collect(Collectors.toList());
  }

  @Test
  void onlyAShortFreshnessKeepsItsPod() {
    world.add("slow");
    assertThat(arguments(world.start())).doesNotContain("--linger");
    addShort("quick");
    assertThat(arguments(linger("quick"))).contains("--linger");
    assertThat(world.plan().isEmpty()).as("the pod does what is due").isTrue();
  }

  @Test
  void itHoldsUpNeitherASlowDependantNorARequest() {
    addShort("a");
    linger("a");
    world.add("b", "a");
    assertThat(world.due()).containsExactly(List.of("b"));

    world.commitRefresh("b");
    world
        .resources
        .get("a")
        .getMetadata()
        .setAnnotations(Map.of(TableResource.REFRESH_ANNOTATION, "1"));
    assertThat(arguments(world.start())).endsWith("a").doesNotContain("--linger");
  }

  @Test
  void aQuickDependantTakesOverItsChainWithNoGap() {
    addShort("a");
    Job first = linger("a");
    addShort("b", "a");
    assertThat(world.due()).containsExactly(List.of("a", "b"));
    assertThat(deleted()).isEmpty();

    linger("a", "b");
    assertThat(deleted()).containsExactly(first.getMetadata().getName());
  }

  @Test
  void itGivesUpTheOnlySlotToATableThatWaits() {
    world.warehouse = Fixtures.warehouse("main", "serverless: {maxPods: 1}");
    addShort("a");
    Job job = linger("a");
    world.add("b");
    assertThat(deleted()).containsExactly(job.getMetadata().getName());

    world.jobs.clear();
    assertThat(world.due()).as("its pod is still stopping").isEmpty();
    world.addPod(job, "Succeeded", "{}");
    assertThat(world.due()).containsExactly(List.of("b"));
  }

  @Test
  void quickTablesShareAPodWhenSlotsAreFew() {
    world.warehouse = Fixtures.warehouse("main", "serverless: {maxPods: 1}");
    addShort("a");
    addShort("b");
    assertThat(world.due()).containsExactly(List.of("a", "b"));
  }

  @Test
  void itIsReplacedWhenItsSettingsChange() {
    addShort("a");
    Job job = linger("a");
    world.warehouse = Fixtures.warehouse("main", "pod: {nodeSelector: {pool: batch}}");
    assertThat(deleted()).containsExactly(job.getMetadata().getName());
  }
}
