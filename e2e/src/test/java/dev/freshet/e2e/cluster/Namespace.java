package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** One namespace of the test cluster, whose Warehouse is named {@code main}. */
final class Namespace {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Cluster cluster;
  private final String name;

  Namespace(Cluster cluster, String name) {
    this.cluster = cluster;
    this.name = name;
  }

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(300))
        .untilAsserted(assertion);
  }

  String kubectl(String... arguments) {
    return cluster.kubectl(
        "", Stream.concat(Stream.of("-n", name), Stream.of(arguments)).toArray(String[]::new));
  }

  /** The spec is YAML, without its braces. */
  void apply(String kind, String resourceName, String spec) {
    String yaml = "apiVersion: freshet.dev/v1alpha1%nkind: %s%nmetadata: {name: %s}%nspec: {%s}";
    cluster.kubectl(String.format(yaml, kind, resourceName, spec), "-n", name, "apply", "-f", "-");
  }

  void applyWarehouse(String moreSpec) {
    apply("Warehouse", "main", "storage: {volumeClaimTemplate: {size: 1Gi}}, " + moreSpec);
  }

  void applyTable(String resourceName, String query, String moreSpec) {
    apply("DynamicTable", resourceName, "query: '" + query.replace("'", "''") + "', " + moreSpec);
  }

  String get(String resource, String jsonPath) {
    return kubectl("get", resource, "-o", "jsonpath=" + jsonPath);
  }

  List<String> names(String kind) {
    return words(get(kind, "{.items[*].metadata.name}"));
  }

  static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split("\\s+"));
  }

  /**
   * Waits for a condition of the resource's current spec, given as {@code Type=Status/Reason}.
   *
   * @return its message
   */
  String await(String resource, String condition) {
    String path = ".status.conditions[?(@.type==\"" + condition.split("=")[0] + "\")]";
    String template =
        "{.metadata.generation} {@.observedGeneration} {@.type}={@.status}/{@.reason} {@.message}"
            .replace("@", path);
    AtomicReference<String> seen = new AtomicReference<>();
    eventually(
        () -> {
          seen.set(get(resource, template) + " ");
          assertThat(seen.get()).as(resource).matches("(?s)(\\d+) \\1 " + condition + " .*");
        });
    return seen.get().split(" ", 4)[3].strip();
  }

  void awaitReady(String resource) {
    await(resource, "Ready=True/\\w+");
  }

  /** The rows as psql prints them, with | between values. */
  String sql(String statement) {
    return cluster.script("psql", name, "main", "-X", "-q", "-A", "-t", "-c", statement);
  }

  /** Also checks that the operator's role allowed all that it asked for here. */
  void delete() throws IOException {
    cluster.kubectl("", "delete", "namespace", name, "--wait=false");
    assertThat(cluster.operatorRequests(name))
        .extracting(
            request -> request.path("annotations").path("authorization.k8s.io/decision").asText())
        .containsOnly("allow");
  }
}
