package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shipped rules and the dashboard's queries, as Prometheus's own tool judges them. */
class AlertsTest {
  private static final Path MONITORING = Cluster.ROOT.resolve("deploy/monitoring");

  @Test
  void eachAlertFiresWhenItShould() {
    assertThat(
            Cluster.run(
                "",
                List.of(Cluster.PROMTOOL, "test", "rules"),
                MONITORING.resolve("alerts-test.yaml").toString()))
        .contains("SUCCESS");
  }

  @Test
  void theDashboardsQueriesAreValid(@TempDir Path folder) throws IOException {
    List<Map<String, String>> rules = new ArrayList<>();
    for (String query :
        Serialization.jsonMapper()
            .readTree(MONITORING.resolve("dashboard.json").toFile())
            .findValuesAsText("expr")) {
      rules.add(Map.of("record", "query" + rules.size(), "expr", query));
    }
    Path file =
        Files.writeString(
            folder.resolve("rules.yaml"),
            Serialization.asJson(
                Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules)))));
    assertThat(rules).isNotEmpty();
    assertThat(Cluster.run("", List.of(Cluster.PROMTOOL, "check", "rules"), file.toString()))
        .contains("SUCCESS: " + rules.size());
  }
}
