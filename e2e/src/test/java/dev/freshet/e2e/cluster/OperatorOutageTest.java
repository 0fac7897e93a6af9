package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What happens while the operator is away. These stop it, so they run one at a time. */
@Tag("cluster")
@ExtendWith(Cluster.Shared.class)
class OperatorOutageTest {
  private static final String SUM = "SELECT sum(n) AS n FROM numbers";
  private static final String TABLES = "/apis/freshet.dev/v1alpha1/namespaces/outage/dynamictables";
  private static final String SCHEDULER = "kube-scheduler";

  private static Cluster cluster;
  private static Namespace space;
  private static Namespace system;

  @BeforeAll
  static void createWarehouse(Cluster shared) {
    cluster = shared;
    system = new Namespace(cluster, "freshet-system");
    space = cluster.createNamespace("outage");
    space.applyWarehouse("");
    space.awaitReady("warehouse/main");
    space.sql("CREATE TABLE numbers (n int); INSERT INTO numbers VALUES (1), (2)");
  }

  @AfterAll
  static void deleteWarehouse() throws IOException {
    space.delete();
  }

  /** Without a scheduler the Job's pod stays pending, so the Job is open when the action runs. */
  private static String whileJobIsOpen(Namespace where, String table, Runnable action) {
    return cluster.whileFrozen(
        cluster.processOf(SCHEDULER),
        () -> {
          where.applyTable(table, SUM, "freshness: 24h");
          eventually(() -> assertThat(where.get("dt/" + table, "{.status.lastJob}")).isNotEmpty());
          String job = where.get("dt/" + table, "{.status.lastJob}");
          action.run();
          return job;
        });
  }

  private static String leader() {
    return system.get("lease/freshet-operator", "{.spec.holderIdentity}");
  }

  private static String leaderProcess() {
    return system
        .get("pod/" + leader(), "{.status.containerStatuses[0].containerID}")
        .replace("process://", "");
  }

  @Test
  void aKilledOperatorAdoptsItsJobThoughTheStatusWasLost() {
    String job =
        whileJobIsOpen(
            space,
            "adopted",
            () -> {
              cluster.signal("KILL", leaderProcess());
              ObjectNode table = (ObjectNode) space.json("dt/adopted");
              table.putObject("status");

              cluster.kubectl(
                  table.toString(), "replace", "--raw", TABLES + "/adopted/status", "-f", "-");
              space.await("dt/adopted", "Reconciling=True/FirstRefresh");
            });
    space.awaitReady("dt/adopted");
    assertThat(space.jobsOf("adopted")).containsExactly(job);

    space.applyTable("adopted", SUM + " WHERE n > 1", "freshness: 24h");
    space.awaitSql("SELECT n FROM adopted", "2");
  }

  /** The scheduler is stopped so that the pod's image can be changed before it starts. */
  @Test
  void anImageThatCannotBePulledIsNamedInACondition() {
    String job =
        whileJobIsOpen(
            space,
            "unpulled",
            () -> {
              String pods = "job-name=" + space.get("dt/unpulled", "{.status.lastJob}");
              eventually(
                  () ->
                      assertThat(
                              space.kubectl("set", "image", "pods", "-l", pods, "freshet=absent"))
                          .contains("updated"));
            });
    assertThat(space.await("dt/unpulled", "Stalled=True/JobFailed"))
        .contains(job, "ImagePullBackOff");
    space.kubectl("delete", "dt/unpulled");
  }

  @Test
  void whatItMissedIsNoticedAfterItsWatchHasExpired() {
    List.of("edited", "deleted", "remade")
        .forEach(name -> space.applyTable(name, SUM, "compute: Local"));
    List.of("edited", "deleted", "remade").forEach(name -> space.awaitReady("dt/" + name));
    String process = leaderProcess();
    try {
      String job = whileJobIsOpen(space, "unseen", () -> cluster.signal("STOP", process));
      String version = space.get("dt/unseen", "{.metadata.resourceVersion}");
      endWatches("once", version);
      space.kubectl("wait", "--for=condition=Complete", "--timeout=2m", "job/" + job);
      space.kubectl("delete", "job/" + job, "dt/deleted", "dt/remade");
      space.applyTable("edited", "SELECT min(n) AS n FROM numbers", "compute: Local");
      space.applyTable("remade", "SELECT max(n) AS n FROM numbers", "compute: Local");
      redefineKind("twice");
      eventually(() -> assertThat(watch(version, 1)).contains("Expired"));
    } finally {
      cluster.signal("CONT", process);
    }

    List.of("edited", "remade", "unseen").forEach(name -> space.awaitReady("dt/" + name));
    assertThat(space.sql("SELECT e.n, r.n, u.n FROM edited e, remade r, unseen u"))
        .isEqualTo("1|2|3");
    space.awaitSql(
        "SELECT resource, suspended FROM system.tables WHERE table_name = 'deleted'", "|t");
    assertThat(space.jobsOf("unseen")).as("its commit counted").isEmpty();
    assertThat(leaderProcess()).as("it needed no restart").isEqualTo(process);
  }

  /** Soon after a kind is redefined, the API server ends its watches and forgets their events. */
  private static void endWatches(String mark, String version) {
    CompletableFuture<Void> ended = CompletableFuture.runAsync(() -> watch(version, 20));
    redefineKind(mark);
    ended.join();
  }

  private static void redefineKind(String mark) {
    String patch =
        "[{\"op\": \"add\", \"path\": \"/spec/versions/0/additionalPrinterColumns/0/description\", \"value\": \"%s\"}]";
    cluster.kubectl(
        "",
        "patch",
        "crd/dynamictables.freshet.dev",
        "--type=json",
        "-p",
        String.format(patch, mark));
  }

  private static String watch(String version, int seconds) {
    return cluster.kubectl(
        "",
        "get",
        "--raw",
        TABLES + "?watch=1&resourceVersion=" + version + "&timeoutSeconds=" + seconds);
  }

  @Test
  void aStandbyTakesOverFromALeaderThatStops() {
    String first = leader();
    system.kubectl("scale", "deployment/freshet-operator", "--replicas=2");
    system.awaitValue("deployment/freshet-operator", "{.status.readyReplicas}", "2");
    String standby =
        system.names("pods").stream().filter(name -> !name.equals(first)).findAny().orElseThrow();
    assertThat(cluster.scrape(standby))
        .contains("freshet_operator_leader 0")
        .doesNotContain("freshet_table");
    assertThat(leader()).isEqualTo(first);

    // Without a scheduler, the replacement pod cannot compete.
    cluster.whileFrozen(
        cluster.processOf(SCHEDULER),
        () -> {
          system.kubectl("delete", "pod/" + first);
          system.awaitValue("lease/freshet-operator", "{.spec.holderIdentity}", standby);
          return system.kubectl("scale", "deployment/freshet-operator", "--replicas=1");
        });
    assertThat(cluster.log("freshet-system", first)).contains("The operator has stopped");
    space.applyTable("witness", SUM, "compute: Local");
    space.awaitReady("dt/witness");
  }

  @Test
  void anOperatorOfOneNamespaceLeavesOthersAloneAndNothingBlocksADeletion() {
    Namespace doomed = cluster.createNamespace("doomed");
    doomed.applyWarehouse("");
    doomed.awaitReady("warehouse/main");
    doomed.sql("CREATE TABLE numbers (n int)");
    try {
      whileJobIsOpen(doomed, "total", cluster::stopOperator);
      cluster.kubectl("", "delete", "namespace", "doomed", "--wait=false");

      space.applyTable("elsewhere", SUM, "suspend: true");
      cluster.kubectl("", "apply", "-k", Cluster.ROOT.resolve("examples/one-namespace").toString());
      Namespace team = new Namespace(cluster, "team");
      team.applyTable("own", SUM, "");
      team.await("dt/own", "Reconciling=True/WarehouseMissing");
      assertThat(space.get("dt/elsewhere", "{.status.observedGeneration}")).isEqualTo("-1");
      assertThat(space.argoHealth("dt/elsewhere")).isEqualTo("Progressing");
      cluster.kubectl("", "delete", "namespace", "team", "--wait=false");
      eventually(() -> assertThat(system.names("namespaces")).doesNotContain("doomed"));
    } finally {
      cluster.startOperator();
    }
    space.await("dt/elsewhere", "Ready=False/Suspended");
  }
}
