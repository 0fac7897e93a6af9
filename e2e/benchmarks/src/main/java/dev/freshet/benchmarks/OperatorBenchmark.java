package dev.freshet.benchmarks;

import dev.freshet.e2e.support.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The operator on the test cluster: many tables, idleness, and a chain with a short freshness. */
public final class OperatorBenchmark {
  private static final Duration IDLE = Duration.ofSeconds(70);
  private static final Duration WRITING = Duration.ofSeconds(60);
  private static final Duration WRITE_INTERVAL = Duration.ofMillis(100);
  private static final Duration READ_INTERVAL = Duration.ofMillis(25);
  private static final int CHAIN_LENGTH = 5;
  private static final Pattern WRITE = Pattern.compile("\"verb\":\"(create|update|patch|delete)");

  private final Path state;

  private OperatorBenchmark(Path state) {
    this.state = state;
  }

  /** Takes the kubeconfig of a new cluster, and the number of tables. */
  public static void main(String[] arguments) throws Exception {
    OperatorBenchmark benchmark = new OperatorBenchmark(Path.of(arguments[0]).getParent());
    benchmark.create(resource("Warehouse", "main", "storage: {volumeClaimTemplate: {size: 1Gi}}"));
    benchmark.kubectl("wait", "--for=condition=Ready", "--timeout=3m", "warehouse/main");
    try (Connection connection = benchmark.connect();
        Statement sql = connection.createStatement()) {
      benchmark.loadTables(sql, Integer.parseInt(arguments[1]));
      benchmark.followChain(sql);
      benchmark.idle();
    }
    benchmark.printMemory();
  }

  private static String resource(String kind, String name, String spec) {
    return String.format(
        "---%napiVersion: freshet.dev/v1alpha1%nkind: %s%nmetadata: {name: %s}%nspec: {%s}%n",
        kind, name, spec);
  }

  /** Every other table reads the one before it. */
  private void loadTables(Statement sql, int count) throws Exception {
    sql.execute(
        "CREATE TABLE facts AS SELECT i AS id, i % 100 AS k FROM generate_series(1, 10000) AS g(i)");
    StringBuilder tables = new StringBuilder();
    for (int i = 0; i < count; i++) {
      String query =
          i % 2 == 0
              ? "SELECT k, count(*) AS n FROM facts WHERE id > " + i + " GROUP BY k"
              : "SELECT max(n) FROM t" + (i - 1);
      tables.append(resource("DynamicTable", "t" + i, "query: '" + query + "'"));
    }
    long start = System.nanoTime();
    create(tables.toString());
    awaitReady(count);
    System.out.printf("%,d tables Ready in %.0f s%n", count, (System.nanoTime() - start) / 1e9);
  }

  /** For longer than the minute after which every resource is reconciled again. */
  private void idle() throws Exception {
    while (!kubectl("get", "jobs", "-o", "jsonpath={.items[*].status.active}").isBlank()) {
      Thread.sleep(1000);
    }
    // Longer than the operator holds back a change of figures.
    Thread.sleep(7000);
    long before = writes();
    Thread.sleep(IDLE.toMillis());
    System.out.printf(
        "Idle for %d s: %d API writes, besides the Lease's%n", IDLE.toSeconds(), writes() - before);
  }

  /** A row's lag runs from when its INSERT is sent until a query finds it in the last table. */
  private void followChain(Statement sql) throws Exception {
    sql.execute("CREATE TABLE c0 (id bigint, k int)");
    StringBuilder chain = new StringBuilder();
    for (int i = 1; i <= CHAIN_LENGTH; i++) {
      String query =
          i < 3
              ? "SELECT id, k FROM c%d WHERE id >= 0"
              : "SELECT k / 2 AS k, max(id) AS id FROM c%d GROUP BY k / 2";
      chain.append(
          resource(
              "DynamicTable",
              "c" + i,
              "freshness: 2s, query: '" + String.format(query, i - 1) + "'"));
    }
    create(chain.toString());
    kubectl("wait", "--for=condition=Ready", "--timeout=3m", "dt/c" + CHAIN_LENGTH);

    int rows = (int) WRITING.dividedBy(WRITE_INTERVAL);
    long[] sentAt = new long[rows];
    long[] seenAt = new long[rows];
    FutureTask<Void> reader = new FutureTask<>(() -> read(seenAt), null);
    new Thread(reader).start();
    long start = System.nanoTime();
    for (int id = 0; id < rows; id++) {
      LockSupport.parkNanos(start + id * WRITE_INTERVAL.toNanos() - System.nanoTime());
      sentAt[id] = System.nanoTime();
      sql.execute("INSERT INTO c0 VALUES (" + id + ", " + id % 100 + ")");
    }
    reader.get();
    double[] lags =
        IntStream.range(0, rows)
            .mapToDouble(id -> (seenAt[id] - sentAt[id]) / 1e9)
            .sorted()
            .toArray();
    System.out.printf(
        "Lag of %d rows through %d tables of freshness 2s: median %.2f s, p99 %.2f s, most %.2f s%n",
        rows, CHAIN_LENGTH, lags[rows / 2], lags[rows * 99 / 100], lags[rows - 1]);
  }

  private void read(long[] seenAt) {
    try (Connection connection = connect();
        Statement sql = connection.createStatement()) {
      for (int seen = 0; seen < seenAt.length; ) {
        try (ResultSet newest =
            sql.executeQuery("SELECT coalesce(max(id), -1) FROM c" + CHAIN_LENGTH)) {
          newest.next();
          while (seen <= newest.getInt(1)) {
            seenAt[seen++] = System.nanoTime();
          }
        }
        LockSupport.parkNanos(READ_INTERVAL.toNanos());
      }
    } catch (IOException | InterruptedException | SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** By the operator's own metrics, which cost less than listing the resources. */
  private void awaitReady(int count) throws Exception {
    URL metrics = new URL("http", operator("status.podIP"), 8080, "/metrics");
    long ready = 0;
    while (ready < count) {
      Thread.sleep(2000);
      try (InputStream body = metrics.openStream()) {
        ready =
            new String(body.readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .filter(
                    line -> line.contains("\"DynamicTable\"") && line.endsWith("\"Ready\",} 1.0"))
                .count();
      }
    }
  }

  private void printMemory() throws Exception {
    Path status =
        Path.of(
            "/proc",
            operator("status.containerStatuses[0].containerID").replace("process://", ""),
            "status");
    String peak =
        Files.readAllLines(status).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .findAny()
            .orElseThrow();
    System.out.printf(
        "The operator's peak resident memory: %d MiB, with %s restarts%n",
        Long.parseLong(peak.replaceAll("\\D", "")) / 1024,
        operator("status.containerStatuses[0].restartCount"));
  }

  private long writes() throws IOException {
    try (Stream<String> log = Files.lines(state.resolve("audit.log"))) {
      return log.filter(
              line -> WRITE.matcher(line).find() && !line.contains("\"resource\":\"leases\""))
          .count();
    }
  }

  private String operator(String field) throws IOException, InterruptedException {
    return kubectl(
        "get", "pods", "-n", "freshet-system", "-o", "jsonpath={.items[0]." + field + "}");
  }

  private Connection connect() throws IOException, InterruptedException, SQLException {
    String address =
        kubectl(
            "get",
            "pods",
            "-l",
            "app.kubernetes.io/component=server",
            "-o",
            "jsonpath={.items[0].status.podIP}");
    String password =
        kubectl("get", "secret/main-admin", "-o", "go-template={{.data.password | base64decode}}");
    return DriverManager.getConnection(
        "jdbc:postgresql://" + address + "/freshet", "admin", password);
  }

  private void create(String yaml) throws IOException, InterruptedException {
    kubectl("create", "-f", Files.writeString(state.resolve("benchmark.yaml"), yaml).toString());
  }

  private String kubectl(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                state + "/kubectl",
                "--kubeconfig=" + state + "/kubeconfig",
                "--cache-dir=" + state + "/kubectl-cache"));
    command.addAll(List.of(arguments));
    return Commands.run(command);
  }
}
