package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The one cluster of a test run. Its logs stay in {@code e2e/target/cluster}. */
final class Cluster implements ExtensionContext.Store.CloseableResource {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  static final String PROMTOOL = ROOT.resolve("e2e/promtool").toString();
  private static final Path STATE = ROOT.resolve("e2e/target/cluster");

  /** Starts the cluster for the first test that takes it as a parameter. */
  static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Cluster.class;
    }

    @Override
    public Cluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Cluster.class, type -> new Cluster(), Cluster.class);
    }
  }

  private Cluster() {
    // A run that was killed may have left one behind.
    close();
    assertThat(script("up")).endsWith("/kubeconfig");
  }

  Namespace createNamespace(String name) {
    kubectl("", "create", "namespace", name);
    return new Namespace(this, name);
  }

  String script(String... arguments) {
    return run("", List.of(ROOT.resolve("e2e/cluster").toString()), arguments);
  }

  String kubectl(String input, String... arguments) {
    return run(
        input,
        List.of(
            STATE.resolve("kubectl").toString(),
            "--kubeconfig=" + STATE.resolve("kubeconfig"),
            "--cache-dir=" + STATE.resolve("kubectl-cache")),
        arguments);
  }

  /** Runs {@code kubectl freshet}, which kubectl finds beside itself. */
  String plugin(String... arguments) {
    return run(
        "",
        List.of(
            "env",
            "PATH=" + STATE + ":" + System.getenv("PATH"),
            "KUBECONFIG=" + STATE.resolve("kubeconfig"),
            "kubectl",
            "freshet"),
        arguments);
  }

  /** Returns once its process has ended. */
  void stopOperator() {
    Namespace system = new Namespace(this, "freshet-system");
    system.kubectl("scale", "deployment/freshet-operator", "--replicas=0");
    Namespace.eventually(() -> assertThat(system.names("pods")).isEmpty());
  }

  void startOperator() {
    new Namespace(this, "freshet-system")
        .kubectl("scale", "deployment/freshet-operator", "--replicas=1");
  }

  /** The id of the process of one of this cluster's components. */
  String processOf(String component) {
    return read(STATE.resolve(component + ".pid")).split(" ")[0];
  }

  void signal(String signal, String processId) {
    run("", List.of("bash", "-c", "kill -s \"$0\" \"$1\""), signal, processId);
  }

  <T> T whileFrozen(String processId, Supplier<T> action) {
    signal("STOP", processId);
    try {
      return action.get();
    } finally {
      signal("CONT", processId);
    }
  }

  /** Where a claim's volume keeps a warehouse. */
  Path warehouseIn(String claimUid) {
    return STATE.resolve("claims").resolve(claimUid).resolve("warehouse");
  }

  String log(String namespace, String pod) {
    return read(STATE.resolve("logs").resolve(namespace).resolve(pod + ".log"));
  }

  /** The address that a Service's name leads to. */
  String addressOf(String host) {
    return read(STATE.resolve("hosts"))
        .lines()
        .filter(line -> line.endsWith(" " + host))
        .map(line -> line.split(" ")[0])
        .findAny()
        .orElseThrow(() -> new AssertionError(host + " has no ready pod"));
  }

  /** The metrics of one of the operator's pods. */
  String scrape(String pod) {
    String address = new Namespace(this, "freshet-system").get("pod/" + pod, "{.status.podIP}");
    try (InputStream body = new URL("http", address, 8080, "/metrics").openStream()) {
      return new String(body.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The API server's audit record of each request that the operator has made in the namespace. */
  List<JsonNode> operatorRequests(String namespace) throws IOException {
    String log = Files.readString(STATE.resolve("audit.log"));
    List<JsonNode> requests = new ArrayList<>();
    Serialization.jsonMapper()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(log.substring(0, log.lastIndexOf('\n') + 1))
        .forEachRemaining(requests::add);
    requests.removeIf(request -> !request.at("/objectRef/namespace").asText().equals(namespace));
    return requests;
  }

  @Override
  public void close() {
    script("down");
  }

  /** Gives standard output, and fails with standard error unless the command succeeds. */
  static String run(String input, List<String> program, String... arguments) {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(arguments));
    try {
      Path errors = Files.createTempFile("freshet-cluster", ".err");
      try {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
        builder.environment().put("FRESHET_CLUSTER_DIR", STATE.toString());
        Process process = builder.start();
        try (OutputStream stream = process.getOutputStream()) {
          stream.write(input.getBytes(StandardCharsets.UTF_8));
        }
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        int exitCode = process.onExit().join().exitValue();
        assertThat(exitCode).as("%s%n%s", command, Files.readString(errors)).isZero();
        return output.strip();
      } finally {
        Files.delete(errors);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
