package dev.freshet.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SchedulerTest {
  private static final Instant NOW = Instant.parse("2021-06-01T12:00:00Z");
  private static final Scheduler SCHEDULER = new Scheduler(Duration.ofSeconds(4));

  private static TableState.Builder table(String name, String freshness, String... sources) {
    return TableState.builder(name, Freshness.parse(freshness)).sources(List.of(sources));
  }

  private static TableState.Builder overdue(String name, String... sources) {
    return table(name, "1m", sources).staleSince(NOW.minusSeconds(600));
  }

  private static TableGraph graph(TableState.Builder... tables) {
    return new TableGraph(
        Arrays.stream(tables).map(TableState.Builder::build).collect(Collectors.toList()));
  }

  private static Schedule plan(TableState.Builder... tables) {
    return SCHEDULER.plan(graph(tables), Set.of(), Set.of(), NOW);
  }

  @Test
  void nothingIsDueWhenNothingChanged() {
    Schedule schedule = plan(table("a", "1s", "base"), table("b", "1s", "a"));
    assertThat(schedule.runs()).isEmpty();
    assertThat(schedule.nextDue()).isEmpty();
  }

  @Test
  void newAndRedefinedTablesAreDueAtOnce() {
    assertThat(
            plan(
                    table("new", "Downstream").generations(1, 0),
                    table("edited", "1d").generations(3, 2))
                .runs())
        .containsExactly(List.of("edited"), List.of("new"));
  }

  @Test
  void aStaleTableWaitsAsLongAsItsChainAllows() {
    TableGraph graph =
        graph(
            table("a", "Downstream").staleSince(NOW).lastDuration(Duration.ofSeconds(5)),
            table("idle", "1m").lastDuration(Duration.ofHours(1)),
            table("b", "1m", "a", "idle").staleSince(NOW).lastDuration(Duration.ofSeconds(1)));
    Instant due = NOW.plusSeconds(60 - 6 - 4 - 2 * (5 + 1));

    Schedule before = SCHEDULER.plan(graph, Set.of(), Set.of(), due.minusMillis(1));
    assertThat(before.runs()).isEmpty();
    assertThat(before.nextDue()).contains(due);
    assertThat(SCHEDULER.plan(graph, Set.of(), Set.of(), due).runs()).containsExactly(List.of("b"));
  }

  @Test
  void tablesThatShareAnUpstreamShareARun() {
    Schedule schedule =
        plan(overdue("z"), overdue("y"), overdue("both", "y", "z"), overdue("other", "base"));
    assertThat(schedule.runs())
        .containsExactlyInAnyOrder(List.of("y", "z", "both"), List.of("other"));
  }

  @Test
  void aTableJoinsTheRunThatWouldMakeItLate() {
    Schedule schedule =
        plan(
            overdue("a").lastDuration(Duration.ofSeconds(10)),
            table("soon", "1m", "a").staleSince(NOW.minusSeconds(20)),
            table("later", "1h", "a").staleSince(NOW));
    assertThat(schedule.runs()).containsExactly(List.of("a", "soon"));
    assertThat(schedule.nextDue()).isPresent();
  }

  @Test
  void choresWakeATableButGoAfterWhatIsOverdue() {
    assertThat(plan(table("a", "Downstream").choresAt(NOW.plusSeconds(5))).nextDue())
        .contains(NOW.plusSeconds(5));
    assertThat(plan(table("a", "1m").choresAt(Instant.EPOCH), overdue("b")).runs())
        .containsExactly(List.of("b"), List.of("a"));
  }

  @Test
  void aRunningChainIsLeftAlone() {
    TableGraph graph = graph(overdue("a"), overdue("b", "a"), overdue("c", "a"), overdue("d"));
    assertThat(SCHEDULER.plan(graph, Set.of("b", "dropped"), Set.of(), NOW).runs())
        .containsExactly(List.of("d"));
  }

  @Test
  void failuresBackOffUnlessTheSourcesChanged() {
    assertThat(plan(overdue("a").failures(Failures.of(3, NOW))).nextDue())
        .contains(NOW.plusSeconds(40));
    assertThat(Failures.of(3, NOW).withSourcesChanged().retryAt()).isEqualTo(NOW.plusSeconds(4));
    Failures endless = Failures.of(Integer.MAX_VALUE, NOW);
    assertThat(endless.retryAt()).isEqualTo(NOW.plusSeconds(900));
    assertThat(endless.withSourcesChanged().retryAt()).isEqualTo(NOW.plusSeconds(30));
  }

  @Test
  void suspendedAndFailingTablesHoldTheirDependants() {
    Schedule schedule =
        plan(
            overdue("paused").suspended(),
            overdue("b", "paused"),
            table("failing", "Downstream").failures(Failures.of(1, NOW.minusSeconds(10))),
            overdue("c", "failing"),
            table("d", "1m", "c").generations(1, 0));
    assertThat(schedule.runs()).containsExactly(List.of("failing"));
  }

  @Test
  void aRetryComesLastInItsRun() {
    Schedule schedule =
        plan(
            table("top", "1m"),
            overdue("a", "top").failures(Failures.of(1, NOW.minusSeconds(3600))),
            overdue("b", "top"));
    assertThat(schedule.runs()).containsExactly(List.of("b", "a"));
  }

  @Test
  void aRequestMakesATableDueUnlessItIsSuspended() {
    TableGraph graph = graph(table("a", "1d"), table("b", "1d").suspended());
    assertThat(SCHEDULER.plan(graph, Set.of(), Set.of("a", "b"), NOW).runs())
        .containsExactly(List.of("a"));
  }

  @Test
  void afterAnOutageEveryTableCatchesUpOnceUpstreamFirst() {
    Random random = new Random(2021);
    TableState.Builder[] tables = new TableState.Builder[200];
    for (int i = 0; i < tables.length; i++) {
      String[] sources =
          random
              .ints(i == 0 ? 0 : random.nextInt(3), 0, Math.max(i, 1))
              .mapToObj(source -> "t" + source)
              .toArray(String[]::new);
      tables[i] = table("t" + i, "1m", sources).staleSince(NOW.minus(Duration.ofDays(14)));
    }
    TableGraph graph = graph(tables);

    List<String> all = new ArrayList<>();
    for (List<String> run : SCHEDULER.plan(graph, Set.of(), Set.of(), NOW).runs()) {
      for (int i = 0; i < run.size(); i++) {
        assertThat(run.subList(0, i)).containsAll(graph.table(run.get(i)).orElseThrow().sources());
      }
      all.addAll(run);
    }
    assertThat(all).hasSize(tables.length).doesNotHaveDuplicates();
  }
}
