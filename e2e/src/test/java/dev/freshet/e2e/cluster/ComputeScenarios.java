package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.Commands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where refreshes run, and what happens when they cannot. */
abstract class ComputeScenarios {
  private static final String SUM = "SELECT sum(n) AS n FROM numbers";

  private static Namespace warehouse(Cluster cluster, String name, String moreSpec) {
    Namespace space = cluster.createNamespace(name);
    space.applyWarehouse(moreSpec);
    space.awaitReady("warehouse/main");
    space.sql("CREATE TABLE numbers (n int); INSERT INTO numbers VALUES (1), (2)");
    return space;
  }

  @Test
  void withoutAPodTheServerRefreshesAndStatusSaysWhy(Cluster cluster) throws IOException {
    Namespace space = warehouse(cluster, "fallback", "");
    space.applyTable("no-node", SUM, "freshness: 1s, pod: {nodeSelector: {pool: none}}");
    assertThat(space.await("dt/no-node", "Ready=True/RefreshedOnServer")).contains("Unschedulable");
    assertThat(space.get("dt/no-node", "{.status.compute}")).isEqualTo("Local");

    space.kubectl("create", "quota", "no-pods", "--hard=pods=1");
    eventually(() -> assertThat(space.get("quota/no-pods", "{.status.hard.pods}")).isEqualTo("1"));
    space.applyTable("no-quota", SUM, "");
    assertThat(space.await("dt/no-quota", "Ready=True/RefreshedOnServer")).contains("quota");
    space.sql("INSERT INTO numbers VALUES (4)");
    space.kubectl("annotate", "dt/no-quota", "freshet.dev/refresh=1");
    space.awaitValue("dt/no-quota", "{.status.lastHandledRefresh}", "1");
    assertThat(space.sql("SELECT n FROM no_quota")).isEqualTo("7");
    space.awaitSql("SELECT n FROM no_node", "7");

    space.kubectl("delete", "quota/no-pods");
    space.applyWarehouse("serverless: {enabled: false}");
    space.awaitReady("warehouse/main");
    space.applyTable("disabled", SUM, "");
    assertThat(space.await("dt/disabled", "Ready=True/RefreshedOnServer")).contains("disabled");
    assertThat(space.jobsOf("disabled")).isEmpty();
    space.delete();
  }

  /**
   * A day's freshness is cut to a second during the outage, which stands for its having lasted
   * weeks.
   */
  @Test
  void afterAnOutageEachTableCatchesUpOnceUpstreamFirstWithinThePodLimit(Cluster cluster)
      throws IOException {
    String limit = "serverless: {maxPods: 2}";
    Namespace space = warehouse(cluster, "backlog", limit);
    IntFunction<String> query =
        i -> "SELECT sum(n) AS n FROM " + (i % 4 == 0 ? "numbers" : "t" + (i - 1));
    space.sql(
        IntStream.range(0, 200)
            .mapToObj(
                i -> "CREATE DYNAMIC TABLE t" + i + " WITH (freshness = '1d') AS " + query.apply(i))
            .collect(Collectors.joining(";")));
    space.awaitSql("SELECT count(*) FROM system.tables WHERE refreshed_generation = 1", "200");
    eventually(() -> assertThat(space.get("jobs", "{.items[*].status.active}")).isEmpty());

    space.applyWarehouse(limit + ", pod: {nodeSelector: {pool: none}}");
    eventually(
        () ->
            assertThat(space.await("warehouse/main", "Ready=False/Starting"))
                .contains("Unschedulable"));
    String changes =
        IntStream.range(0, 200)
            .mapToObj(i -> "ALTER DYNAMIC TABLE t" + i + " SET (freshness = '1s');")
            .collect(
                Collectors.joining(
                    "",
                    "INSERT INTO numbers VALUES (3); INSERT INTO numbers VALUES (4); BEGIN;",
                    "COMMIT"));
    Path folder = cluster.warehouseIn(space.get("pvc/main-data", "{.metadata.uid}"));
    Cluster.run("", Commands.freshet("sql", "--warehouse", folder), "-c", changes);

    space.applyWarehouse(limit);
    space.awaitReady("warehouse/main");
    AtomicInteger mostPods = new AtomicInteger();
    eventually(
        () -> {
          mostPods.accumulateAndGet(
              Namespace.words(space.get("jobs", "{.items[*].status.active}")).size(), Math::max);
          assertThat(space.sql("SELECT count(*) FROM system.tables WHERE stale_since IS NOT NULL"))
              .isEqualTo("0");
        });
    assertThat(mostPods.get()).isLessThanOrEqualTo(2);
    String catchUps =
        "SELECT table_name FROM system.refresh_history WHERE reason LIKE 'changes in%' ORDER BY started_at";
    eventually(
        () ->
            assertThat(Namespace.words(space.sql(catchUps)))
                .hasSize(200)
                .doesNotHaveDuplicates()
                .containsSubsequence("t196", "t197", "t198", "t199"));
    assertThat(space.sql("SELECT n FROM t199")).isEqualTo("10");
    space.delete();
  }

  @Test
  void aPodThatDiesIsExplainedAndRetried(Cluster cluster) throws IOException {
    Namespace space = warehouse(cluster, "failures", "serverless: {maxPods: 1, maxMemory: 90Mi}");
    // A heap of 60% of 2Mi is too small for a JVM to start.
    space.applyTable("crash", SUM, "pod: {resources: {limits: {memory: 2Mi}}}");
    assertThat(space.await("dt/crash", "Stalled=True/JobFailed")).contains("exit code 1", "heap");
    eventually(
        () ->
            assertThat(
                    space.sql(
                        "SELECT error FROM system.refresh_history WHERE table_name = 'crash'"))
                .contains("heap"));
    space.kubectl("delete", "dt/crash");

    space.applyTable(
        "large",
        "SELECT length(repeat('x', 60000000 + n)) AS n FROM numbers",
        "pod: {resources: {limits: {memory: 70Mi}}}");
    assertThat(space.await("dt/large", "Stalled=True/OutOfMemory")).contains("90Mi");
    eventually(
        () -> assertThat(space.events("large")).contains("RetryingWithMoreMemory", "OutOfMemory"));
    space.delete();
  }
}
