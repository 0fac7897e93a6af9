package dev.freshet.operator.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.DynamicTableStatus;
import dev.freshet.operator.World;
import dev.freshet.operator.catalog.SyncJobRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TableHealthTest {
  private final World world = new World();

  @BeforeEach
  void addChain() {
    world.add("a", "orders");
    world.add("b", "a");
  }

  private void loadAndChange() {
    for (String table : List.of("a", "b")) {
      world.commitRefresh(table);
      world.set(table, "stale_since", world.now);
    }
  }

  @Test
  void isReadyOnlyForItsCurrentDefinition() {
    assertThat(world.conditions("a"))
        .contains("Ready=False/FirstRefresh", "Reconciling=True/FirstRefresh");
    world.commitRefresh("a");
    assertThat(world.conditions("a"))
        .containsExactly(
            "Ready=True/Refreshed",
            "Reconciling=False/Refreshed",
            "Stalled=False/Refreshed",
            "Fresh=True/WithinFreshness");
    world.set("a", "generation", 2);
    assertThat(world.conditions("a")).contains("Ready=False/FirstRefresh");
  }

  @Test
  void freshTurnsFalseAtTheDeadlineAndReadyStays() {
    loadAndChange();
    world.pass(59);
    assertThat(world.conditions("a")).contains("Fresh=True/WithinFreshness");
    world.pass(1);
    assertThat(world.conditions("a")).contains("Ready=True/Refreshed", "Fresh=False/Lagging");
  }

  @Test
  void aDataErrorStallsItsTableAndIsNamedDownstream() {
    loadAndChange();
    world.recordFailure("a", "division by zero");
    world.pass(60);
    assertThat(world.conditions("a"))
        .containsExactly(
            "Ready=True/Refreshed",
            "Reconciling=False/RefreshFailed",
            "Stalled=True/RefreshFailed",
            "Fresh=False/RefreshFailed");
    assertThat(world.conditions("b"))
        .contains("Stalled=False/UpstreamFailing", "Fresh=False/UpstreamFailing");
    assertThat(world.assess("b").get(3).getMessage())
        .isEqualTo("upstream table a is failing: division by zero");
  }

  @Test
  void aSuspendedTableIsNeitherReconcilingNorStalled() {
    world.set("a", "suspended", true);
    assertThat(world.conditions("a"))
        .contains(
            "Ready=False/Suspended", "Reconciling=False/Suspended", "Stalled=False/Suspended");
    assertThat(world.conditions("b")).contains("Ready=False/UpstreamSuspended");
    assertThat(world.plan().isEmpty()).isTrue();
  }

  @Test
  void theFirstRefreshWaitsForTheFirstLoad() {
    world.syncJobs.add(
        new SyncJobRow(Map.of("name", "s", "generation", 1, "targets", "other,orders")));
    assertThat(world.conditions("a")).contains("Reconciling=True/WaitingForSync");
    assertThat(world.conditions("b")).contains("Reconciling=True/WaitingForSync");
    assertThat(world.plan().isEmpty()).isTrue();

    world.syncJobs.set(
        0,
        new SyncJobRow(
            Map.of("name", "s", "generation", 2, "loaded_generation", 1, "targets", "orders")));
    assertThat(world.plan().toStart()).hasSize(1);
  }

  @Test
  void unchangedFactsGiveEqualConditions() {
    world.commitRefresh("a");
    DynamicTableStatus status = new DynamicTableStatus();
    status.conditions = world.assess("a");
    world.resources.get("a").setStatus(status);
    world.pass(3600);
    assertThat(world.assess("a")).isEqualTo(status.conditions);
  }

  @Test
  void aLongMessageIsCutBetweenCharacters() {
    world.recordFailure("a", "x" + "🌊".repeat(40_000));
    assertThat(world.assess("a").get(0).getMessage()).isEqualTo("x" + "🌊".repeat(32_767));
  }

  @Test
  void theManualListsEveryReason() throws IOException {
    String manual = Files.readString(Path.of("../docs/kubernetes.md"));
    for (Reason reason : Reason.values()) {
      assertThat(manual).contains("`" + reason.camelCase() + "`");
    }
  }
}
