package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** One namespace of the test cluster, whose Warehouse is named {@code main}. */
final class Namespace {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Cluster cluster;
  private final String name;
  private volatile String password;

  Namespace(Cluster cluster, String name) {
    this.cluster = cluster;
    this.name = name;
  }

  static void eventually(ThrowingRunnable assertion) {
    Awaitility.await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(700))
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

  JsonNode json(String resource) {
    return Serialization.unmarshal(kubectl("get", resource, "-o", "json"), JsonNode.class);
  }

  String argoHealth(String resource) {
    return ArgoHealth.of(json(resource));
  }

  List<String> jobsOf(String owner) {
    return words(
        get(
            "jobs",
            "{.items[?(@.metadata.ownerReferences[0].name==\"" + owner + "\")].metadata.name}"));
  }

  /** The reasons of a resource's Events. */
  List<String> events(String resourceName) {
    return words(
        get("events", "{.items[?(@.involvedObject.name==\"" + resourceName + "\")].reason}"));
  }

  void awaitValue(String resource, String jsonPath, String value) {
    eventually(() -> assertThat(get(resource, jsonPath)).isEqualTo(value));
  }

  void awaitSql(String query, String rows) {
    eventually(() -> assertThat(sql(query)).isEqualTo(rows));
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
    if (password == null) {
      password =
          new String(
              Base64.getDecoder().decode(get("secret/main-admin", "{.data.password}")),
              StandardCharsets.UTF_8);
    }
    return sqlAs("user=admin password=" + password, statement);
  }

  /** The credentials are libpq's keywords and values. */
  String sqlAs(String credentials, String statement) {
    String login =
        "dbname=freshet " + credentials + " host=" + cluster.addressOf("main-sql." + name + ".svc");
    return Cluster.run("", List.of("psql", "-XqAt", login), "-c", statement);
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
