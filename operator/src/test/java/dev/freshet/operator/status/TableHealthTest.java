package dev.freshet.operator.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableStatus;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.SyncJobStatus;
import dev.freshet.operator.Fixtures;
import dev.freshet.operator.World;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.catalog.SyncJobRow;
import dev.freshet.operator.refresh.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
  void aDeadSyncJobMakesEverythingAfterItLate() {
    world.set("a", "freshness_ms", null);
    world.commitRefresh("a");
    world.commitRefresh("b");
    world.syncJobs.add(
        new SyncJobRow(Map.of("name", "s", "loaded_generation", 1, "targets", "orders")));
    SyncJob job = Fixtures.syncJob("s");
    job.setStatus(new SyncJobStatus());
    job.getStatus().conditions =
        Health.of(Reason.POD_FAILING.because("it crashed")).conditions(job, world.now);
    world.syncResources.add(job);

    world.pass(59);
    Pipeline inTime = world.pipeline();
    assertThat(world.conditions("b")).contains("Fresh=True/WithinFreshness");
    world.pass(1);
    assertThat(world.pipeline().changedSince(inTime)).containsOnly("a", "b");
    assertThat(world.conditions("a")).contains("Ready=True/Refreshed", "Fresh=False/SyncBehind");
    assertThat(world.assess("b").get(3).getMessage())
        .isEqualTo("SyncJob s is not ready (PodFailing): it crashed");
  }

  @Test
  void anEventMarksEachChangeOfStateAndNoRoutineRefresh() {
    DynamicTable table = world.resources.get("a");
    List<String> events = new ArrayList<>();
    List<Runnable> steps =
        List.of(
            () -> {},
            () -> world.commitRefresh("a"),
            this::loadAndChange,
            () -> world.commitRefresh("a"),
            () -> world.recordFailure("a", "division by zero"),
            () -> world.commitRefresh("a"));
    for (Runnable step : steps) {
      step.run();
      DynamicTableStatus status = new DynamicTableStatus();
      status.conditions = world.assess("a");
      Events.ofChange(table, status, world.now)
          .ifPresent(event -> events.add(event.getType() + " " + event.getReason()));
      table.setStatus(status);
    }
    assertThat(events)
        .containsExactly(
            "Normal FirstRefresh",
            "Normal Refreshed",
            "Warning RefreshFailed",
            "Normal WithinFreshness");
  }

  @Test
  void aSpecThatOthersCanMendStallsOnlyAfterTheyHadTime() {
    DynamicTable table = world.resources.get("a");
    SqlFailure failure = new SqlFailure("2BP01", "b reads the column");
    List<Reason> reasons = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Finding finding = Refusals.explain(table, failure, world.now);
      DynamicTableStatus status = new DynamicTableStatus();
      status.conditions = Health.of(finding).conditions(table, world.now);
      table.setStatus(status);
      reasons.add(finding.reason());
      world.pass(5);
    }
    assertThat(reasons)
        .containsExactly(
            Reason.WAITING_FOR_RELATED,
            Reason.WAITING_FOR_RELATED,
            Reason.SPEC_REJECTED,
            Reason.SPEC_REJECTED);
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
    String manual = Files.readString(Path.of("../docs/conditions.md"));
    for (Reason reason : Reason.values()) {
      assertThat(manual).contains("`" + reason.camelCase() + "`");
    }
  }
}
