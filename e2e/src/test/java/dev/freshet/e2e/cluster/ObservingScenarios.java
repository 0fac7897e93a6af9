package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The kubectl plugin and the metrics, on one small pipeline. */
abstract class ObservingScenarios {
  private static final String NAME = "observing";

  private static Cluster cluster;
  private static Namespace space;

  @BeforeAll
  static void createPipeline(Cluster shared) {
    cluster = shared;
    space = cluster.createNamespace(NAME);
    space.kubectl("create", "configmap", "files", "--from-literal=1.csv=n\n7\n");
    space.applyWarehouse("import: {configMap: {name: files}}");
    space.apply(
        "SyncJob",
        "loader",
        "source: {files: {path: .}}, tables: [{target: numbers, columns: [{name: 'n', type: int}]}]");
    space.applyTable("grand-total", "SELECT sum(n) AS n FROM numbers", "");
    space.applyTable("broken", "SELECT n FROM grand_total WHERE WHERE", "");
    space.awaitReady("dt/grand-total");
    space.await("dt/broken", "Stalled=True/SpecRejected");
  }

  @AfterAll
  static void deletePipeline() throws IOException {
    space.delete();
  }

  private static String freshet(String... arguments) {
    return cluster.plugin(
        Stream.concat(Stream.of(arguments), Stream.of("-n", NAME)).toArray(String[]::new));
  }

  private static JsonNode json(String text) {
    try {
      return Serialization.jsonMapper().readTree(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void thePluginShowsThePipeline() {
    assertThat(freshet("status"))
        .containsPattern(
            "DynamicTable +\\| broken +\\| False +\\| Unknown +\\| SpecRejected .* syntax error");
    assertThat(freshet("graph"))
        .matches("SyncJob/loader  lag .*\n└─ numbers\n   └─ grand_total  lag .*, freshness 1m");
    assertThat(freshet("explain", "grand-total")).startsWith("Refresh: incremental");
    assertThat(
            freshet(
                "sql",
                "--csv",
                "-c",
                "SELECT n, 'a?' AS t FROM grand_total; COPY numbers TO STDOUT"))
        .isEqualTo("n,t\n7,a?\n7");
    assertThat(json(freshet("preview", "loader", "-o", "json")).at("/0/n").asInt()).isEqualTo(7);
    assertThatThrownBy(() -> freshet("history", "absent"))
        .hasMessageContaining("has no table absent");
  }

  @Test
  void thePluginRefreshesAndShowsWhatHappened() {
    assertThat(freshet("refresh", "grand-total"))
        .isEqualTo("DynamicTable/grand-total is refreshed");
    assertThat(json(freshet("history", "grand_total", "-o", "json")).findValuesAsText("mode"))
        .containsExactly("full", "no_change");
    assertThat(freshet("logs", "-f", "grand-total")).contains("grand_total: no change");
    assertThat(space.events("grand-total"))
        .as("a refresh is no change of state")
        .containsOnlyOnce("Refreshed");

    freshet("pause", "broken");
    assertThat(space.get("dt/broken", "{.metadata.annotations}")).contains("freshet.dev/paused");
    freshet("resume", "broken");
    assertThat(space.get("dt/broken", "{.metadata.annotations}"))
        .doesNotContain("freshet.dev/paused");
  }

  @Test
  void theMetricsPassPromtoolAndAreThoseThatAlertsDashboardAndManualName() throws IOException {
    String metrics =
        cluster.scrape(
            new Namespace(cluster, "freshet-system")
                .get("lease/freshet-operator", "{.spec.holderIdentity}"));
    Cluster.run(metrics, List.of(Cluster.PROMTOOL), "check", "metrics");
    String table = "{namespace=\"observing\",warehouse=\"main\",table=\"grand_total\",} ";
    assertThat(metrics)
        .contains(
            "freshet_table_rows" + table + "1.0",
            "freshet_table_freshness_seconds" + table + "60.0")
        .contains("freshet_table_state_bytes" + table)
        .doesNotContain("freshet_table_state_bytes" + table + "0.0")
        .contains(
            "namespace=\"observing\",kind=\"DynamicTable\",name=\"broken\",condition=\"Stalled\",} 1.0");

    assertThat(metricNames("docs/monitoring.md")).isEqualTo(metricNamesIn(metrics));
    assertThat(metricNames("deploy/monitoring/alerts.yaml"))
        .isNotEmpty()
        .isSubsetOf(metricNamesIn(metrics));
    assertThat(metricNames("deploy/monitoring/dashboard.json"))
        .isNotEmpty()
        .isSubsetOf(metricNamesIn(metrics));
  }

  private static Set<String> metricNames(String file) throws IOException {
    return metricNamesIn(Files.readString(Cluster.ROOT.resolve(file)));
  }

  private static Set<String> metricNamesIn(String text) {
    return Pattern.compile("\\bfreshet_[a-z_]+")
        .matcher(text)
        .results()
        .map(match -> match.group())
        .collect(Collectors.toSet());
  }
}
