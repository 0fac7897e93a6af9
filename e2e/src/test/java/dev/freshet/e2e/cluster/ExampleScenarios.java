package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static dev.freshet.e2e.cluster.Namespace.words;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The example, as the manual has it applied. Its scenarios would disturb each other. */
abstract class ExampleScenarios {
  private static final String NAME = "shop";
  private static final String ALL = "warehouse,syncjob,dynamictable";

  /** Longer than the operator holds back a change of figures. */
  private static final Duration QUIET_SPELL = Duration.ofSeconds(7);

  private static Namespace shop;

  @BeforeAll
  static void applyExample(Cluster cluster) {
    shop = cluster.createNamespace(NAME);
    shop.kubectl("apply", "-k", Cluster.ROOT.resolve("examples/shop").toString());
    shop.kubectl("wait", "--for=condition=Ready", "--timeout=3m", ALL, "--all");
    assertThat(revenueOn("2021-06-01")).as("Ready means loaded").isEqualTo("3|175.40");
  }

  @AfterAll
  static void deleteExample() throws IOException {
    shop.delete();
  }

  private static String revenueOn(String day) {
    return shop.sql(
        "SELECT orders, revenue FROM daily_revenue WHERE ordered_on = DATE '" + day + "'");
  }

  /** Until nothing is due, and no refresh pod is left running. */
  private static void awaitIdle() {
    eventually(
        () -> {
          assertThat(shop.sql("SELECT count(*) FROM system.tables WHERE stale_since IS NOT NULL"))
              .isEqualTo("0");
          assertThat(shop.get("jobs", "{.items[*].status.active}")).isEmpty();
        });
  }

  private static long writes(Cluster cluster) throws IOException {
    return cluster.operatorRequests(NAME).stream()
        .filter(request -> !Set.of("get", "list", "watch").contains(request.get("verb").asText()))
        .count();
  }

  @Test
  @Execution(ExecutionMode.SAME_THREAD)
  void aChangeIsRefreshedIncrementallyByAJobThatReplacesTheLast(Cluster cluster) {
    awaitIdle();
    String firstJob = shop.get("dynamictable/daily-revenue", "{.status.lastJob}");
    assertThat(shop.names("jobs")).contains(firstJob);

    cluster.script(
        "psql",
        NAME,
        "main",
        "-c",
        "INSERT INTO orders VALUES (100, 1, 4, 2, 'paid', DATE '2021-07-01')");
    eventually(() -> assertThat(revenueOn("2021-07-01")).isEqualTo("1|84.00"));
    String history =
        "SELECT mode FROM system.refresh_history WHERE table_name = 'daily_revenue' ORDER BY started_at";
    eventually(
        () ->
            assertThat(words(shop.sql(history)))
                .startsWith("full")
                .containsOnlyOnce("full")
                .endsWith("incremental"));
    eventually(
        () ->
            assertThat(shop.names("jobs"))
                .doesNotContain(firstJob)
                .contains(shop.get("dynamictable/daily-revenue", "{.status.lastJob}")));
  }

  @Test
  @Execution(ExecutionMode.SAME_THREAD)
  void noChangeCausesNoPodAndNoWrite(Cluster cluster) throws IOException {
    awaitIdle();
    AtomicLong settled = new AtomicLong(-1);
    Awaitility.await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(QUIET_SPELL)
        .until(() -> settled.getAndSet(writes(cluster)) == settled.get());
    List<String> pods = shop.names("pods");

    // Each round has all seven resources reconciled.
    for (int round = 0; round < 15; round++) {
      shop.kubectl("label", "--overwrite", ALL, "--all", "round=" + round);
    }
    Awaitility.await()
        .during(QUIET_SPELL)
        .atMost(QUIET_SPELL.multipliedBy(3))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(() -> assertThat(writes(cluster)).isEqualTo(settled.get()));
    assertThat(shop.names("pods")).isEqualTo(pods);
  }

  @Test
  @Execution(ExecutionMode.SAME_THREAD)
  void aNewServerReturnsToTheNodeThatHoldsTheVolume() {
    String password = shop.get("secret/main-admin", "{.data.password}");
    shop.kubectl(
        "patch",
        "warehouse/main",
        "--type=merge",
        "-p",
        "{\"spec\": {\"timeZone\": \"Europe/Berlin\"}}");
    shop.awaitReady("warehouse/main");
    eventually(() -> assertThat(shop.sql("SHOW timezone")).isEqualTo("Europe/Berlin"));
    shop.kubectl("wait", "--for=condition=Ready", "--timeout=2m", ALL, "--all");

    assertThat(Set.copyOf(words(shop.get("pods", "{.items[*].spec.nodeName}")))).hasSize(1);
    assertThat(shop.get("secret/main-admin", "{.data.password}")).isEqualTo(password);
  }
}
