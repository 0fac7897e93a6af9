package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static dev.freshet.e2e.cluster.Namespace.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The life of a table. The tests share a warehouse, and each has tables of its own. */
@ExtendWith(Cluster.Shared.class)
class DynamicTableTest {
  private static Namespace space;

  @BeforeAll
  static void createWarehouse(Cluster cluster) {
    space = cluster.createNamespace("tables");
    space.applyWarehouse("");
    space.awaitReady("warehouse/main");
    space.sql("CREATE TABLE numbers (n int); INSERT INTO numbers VALUES (1), (2)");
  }

  @AfterAll
  static void deleteWarehouse() throws IOException {
    space.delete();
  }

  private static List<String> jobsOf(String owner) {
    return words(
        space.get(
            "jobs",
            "{.items[?(@.metadata.ownerReferences[0].name==\"" + owner + "\")].metadata.name}"));
  }

  private static String describe(String table) {
    return space.sql(
        "SELECT resource, suspended FROM system.tables WHERE table_name = '" + table + "'");
  }

  @Test
  void eachMistakeIsAConditionThatClears() {
    space.applyTable("typo", "SELECT n FROM numbers", "freshness: 5 moons");
    assertThat(space.await("dt/typo", "Stalled=True/InvalidSpec"))
        .contains("\"5 moons\" at position 3");

    space.applyTable("typo", "SELECT n FROM numbers WHERE WHERE", "");
    assertThat(space.await("dt/typo", "Stalled=True/SpecRejected")).contains("line 1, column");

    space.applyTable("typo", "SELECT nope FROM numbers", "");
    assertThat(space.await("dt/typo", "Stalled=True/SpecRejected"))
        .contains("nope", "line 1, column 8");

    space.applyTable("typo", "SELECT n FROM later", "");
    assertThat(space.await("dt/typo", "Reconciling=True/UpstreamMissing"))
        .contains("later", "line 1, column 15");
    assertThat(jobsOf("typo")).isEmpty();

    space.applyTable("later", "SELECT n FROM numbers", "");
    space.awaitReady("dt/typo");
    space.await("dt/typo", "Stalled=False/Refreshed");
    assertThat(space.sql("SELECT sum(n) FROM typo")).isEqualTo("3");
  }

  @Test
  void aDataErrorKeepsTheLastResultUntilTheRowIsCorrected() {
    space.sql("CREATE TABLE parts (n int); INSERT INTO parts VALUES (4)");
    space.applyTable("shares", "SELECT 100 / n AS share FROM parts", "freshness: 1s");
    space.awaitReady("dt/shares");

    space.sql("UPDATE parts SET n = 0");
    assertThat(space.await("dt/shares", "Stalled=True/RefreshFailed")).contains("division by zero");
    assertThat(space.sql("SELECT share FROM shares")).isEqualTo("25");

    space.sql("UPDATE parts SET n = 5");
    space.await("dt/shares", "Stalled=False/Refreshed");
    assertThat(space.sql("SELECT share FROM shares")).isEqualTo("20");
  }

  @Test
  void suspensionTheAnnotationAndFreshnessTakeEffectAtOnce() {
    String query = "SELECT count(*) AS n FROM visits";
    space.sql("CREATE TABLE visits (n int)");
    space.applyTable("daily", query, "freshness: 24h, suspend: true");
    space.await("dt/daily", "Ready=False/Suspended");
    assertThat(jobsOf("daily")).isEmpty();
    space.applyTable("daily", query, "freshness: 24h, suspend: false");
    space.awaitReady("dt/daily");

    space.sql("INSERT INTO visits VALUES (1)");
    space.kubectl("annotate", "dt/daily", "freshet.dev/refresh=now");
    eventually(
        () -> assertThat(space.get("dt/daily", "{.status.lastHandledRefresh}")).isEqualTo("now"));
    assertThat(space.sql("SELECT n FROM daily")).isEqualTo("1");

    space.sql("INSERT INTO visits VALUES (2)");
    space.applyTable("daily", query, "freshness: 1s");
    eventually(() -> assertThat(space.sql("SELECT n FROM daily")).isEqualTo("2"));
  }

  @Test
  void deletionKeepsTheTableUnlessAskedToDropIt() {
    space.applyTable("kept", "SELECT sum(n) AS n FROM numbers", "");
    space.awaitReady("dt/kept");
    assertThat(space.get("dt/kept", "{.metadata.finalizers}")).isEmpty();
    space.kubectl("delete", "dt/kept");
    eventually(() -> assertThat(describe("kept")).isEqualTo("|t"));
    assertThat(space.sql("SELECT n FROM kept")).isEqualTo("3");

    space.applyTable("kept", "SELECT max(n) AS n FROM numbers", "deletionPolicy: Drop");
    space.awaitReady("dt/kept");
    assertThat(space.sql("SELECT n FROM kept")).isEqualTo("2");

    space.applyTable("reader", "SELECT n FROM kept", "deletionPolicy: Drop, suspend: true");
    space.await("dt/reader", "Ready=False/Suspended");
    space.kubectl("delete", "dt/kept", "--wait=false");
    assertThat(space.await("dt/kept", "Stalled=True/DropRefused")).contains("reader");
    space.kubectl("delete", "dt/reader");
    eventually(() -> assertThat(space.names("dynamictables")).doesNotContain("kept"));
    assertThat(describe("kept")).isEmpty();
  }

  @Test
  void aTableMadeInSqlGetsJobsOfTheWarehouse() {
    space.sql(
        "CREATE DYNAMIC TABLE \"-$(odd) Name\" WITH (freshness = '1m') AS SELECT sum(n) AS n FROM numbers");
    eventually(() -> assertThat(space.sql("SELECT n FROM \"-$(odd) Name\"")).isEqualTo("3"));
    assertThat(jobsOf("main")).hasSize(1);
  }

  @Test
  void longNamesGetValidJobs() {
    List<String> names = List.of("a".repeat(63), "a".repeat(63) + "." + "b".repeat(189));
    names.forEach(
        name ->
            space.applyTable(name, "SELECT n FROM numbers", "tableName: long_" + name.length()));
    for (String name : names) {
      space.awaitReady("dt/" + name);
      assertThat(jobsOf(name)).hasSize(1);
    }
  }

  @Test
  void aRestartedOperatorAdoptsItsJob(Cluster cluster) {
    // With the volume's node closed, the Job's pod has nowhere to go, and so the Job stays open.
    String node = space.get("pods", "{.items[0].spec.nodeName}");
    List<String> jobs;
    space.kubectl("cordon", node);
    try {
      space.applyTable("adopted", "SELECT n FROM numbers", "");
      assertThat(space.await("dt/adopted", "Stalled=True/JobFailed")).contains("Unschedulable");
      jobs = jobsOf("adopted");
      cluster.stopOperator();
      cluster.startOperator();
      space.applyTable("witness", "SELECT n FROM numbers", "suspend: true");
      space.await("dt/witness", "Ready=False/Suspended");
    } finally {
      space.kubectl("uncordon", node);
    }
    space.awaitReady("dt/adopted");
    assertThat(jobsOf("adopted")).hasSize(1).isEqualTo(jobs);
  }

  @Test
  void theApiServerEnforcesTheSchema() {
    assertThatThrownBy(() -> space.applyWarehouse("serverless: {maxPods: 0}"))
        .hasMessageContaining("maxPods");
    assertThatThrownBy(() -> space.applyTable("bad", "SELECT 1", "freshnes: 1m"))
        .hasMessageContaining("unknown field");
  }
}
