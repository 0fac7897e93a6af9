package dev.freshet.cli.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A warehouse's SyncJobs and tables, each with its lag and with what reads it. */
public final class PipelineGraph {
  private static final String SYNC_JOB = "SyncJob/";
  private static final String LAG = "CAST(extract(epoch FROM now() - %s) AS bigint)";

  final Map<String, Node> nodes = new LinkedHashMap<>();

  /** Its freshness and its state may be null. */
  static final class Node {
    final String name;
    final String kind;
    final List<Node> sources = new ArrayList<>();
    final List<Node> dependants = new ArrayList<>();
    long lagSeconds;
    String freshness;
    Long freshnessMillis;
    String state;

    Node(String name, String kind) {
      this.name = name;
      this.kind = kind;
    }

    boolean hasLag() {
      return freshness != null || name.startsWith(SYNC_JOB);
    }

    boolean isLate() {
      return freshnessMillis != null && lagSeconds * 1000 > freshnessMillis;
    }
  }

  private PipelineGraph() {}

  /**
   * @param downFor by name, how long each SyncJob has been without a working pod, if that is known
   */
  public static PipelineGraph read(Queries warehouse, Map<String, Duration> downFor) {
    PipelineGraph graph = new PipelineGraph();
    List<List<String>> jobs =
        warehouse
            .query(
                "SELECT name, "
                    + String.format(LAG, "behind_since")
                    + ", CASE WHEN error IS NOT NULL THEN 'stalled' END, targets"
                    + " FROM system.sync_jobs ORDER BY 1")
            .rows();
    for (List<String> row : jobs) {
      Node job = graph.add(SYNC_JOB + row.get(0), "sync", row.get(1), row.get(2));
      if (downFor.containsKey(row.get(0))) {
        job.lagSeconds = Math.max(job.lagSeconds, downFor.get(row.get(0)).toSeconds());
        job.state = Objects.requireNonNullElse(job.state, "not ready");
      }
    }
    String tables =
        "SELECT table_name, kind, "
            + String.format(LAG, "stale_since")
            + ", CASE WHEN suspended THEN 'suspended'"
            + " WHEN failures > 0 THEN 'failing' WHEN refreshed_generation < generation THEN 'pending' END,"
            + " freshness, freshness_ms FROM system.tables ORDER BY 1";
    for (List<String> row : warehouse.query(tables).rows()) {
      Node table = graph.add(row.get(0), row.get(1), row.get(2), row.get(3));
      table.freshness = row.get(4);
      table.freshnessMillis = row.get(5) == null ? null : Long.valueOf(row.get(5));
    }
    for (List<String> row : jobs) {
      Stream.of(row.get(3).split(",")).forEach(target -> graph.link(SYNC_JOB + row.get(0), target));
    }
    warehouse
        .query("SELECT source_name, table_name FROM system.dependencies ORDER BY 2, 1")
        .rows()
        .forEach(row -> graph.link(row.get(0), row.get(1)));
    graph.nodes.values().forEach(PipelineGraph::passOnLag);
    return graph;
  }

  private Node add(String name, String kind, String lagSeconds, String state) {
    Node node = new Node(name, kind);
    node.lagSeconds = lagSeconds == null ? 0 : Math.max(0, Long.parseLong(lagSeconds));
    node.state = state;
    nodes.put(name, node);
    return node;
  }

  /** Either end may be missing, as a SyncJob's target is before its first record. */
  private void link(String source, String dependant) {
    if (nodes.containsKey(source) && nodes.containsKey(dependant)) {
      nodes.get(source).dependants.add(nodes.get(dependant));
      nodes.get(dependant).sources.add(nodes.get(source));
    }
  }

  private static void passOnLag(Node node) {
    for (Node dependant : node.dependants) {
      if (dependant.lagSeconds < node.lagSeconds) {
        dependant.lagSeconds = node.lagSeconds;
        passOnLag(dependant);
      }
    }
  }
}
