package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The life of a table. The tests share a warehouse, and each has tables of its own. */
abstract class TableScenarios {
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
    assertThat(space.jobsOf("typo")).isEmpty();
    assertThat(space.argoHealth("dt/typo")).isEqualTo("Progressing");

    space.applyTable("later", "SELECT n FROM typo", "");
    assertThat(space.await("dt/typo", "Stalled=True/Cycle"))
        .endsWith("typo reads later reads typo");
    assertThat(space.argoHealth("dt/typo")).isEqualTo("Degraded");

    space.applyTable("later", "SELECT n FROM numbers", "");
    space.awaitReady("dt/typo");
    space.await("dt/typo", "Stalled=False/Refreshed");
    assertThat(space.sql("SELECT sum(n) FROM typo")).isEqualTo("3");
    assertThat(space.argoHealth("dt/typo")).isEqualTo("Healthy");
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
    assertThat(space.jobsOf("daily")).isEmpty();
    assertThat(space.argoHealth("dt/daily")).isEqualTo("Suspended");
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

    space.applyTable("kept", "SELECT sum(n) AS n FROM numbers", "");
    space.awaitReady("dt/kept");

    assertThat(space.sql("SELECT generation FROM system.tables WHERE table_name = 'kept'"))
        .isEqualTo("1");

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
  void aShortFreshnessIsKeptByOnePodThatLeavesWhenIdle() {
    space.sql("CREATE TABLE ticks (n int)");
    space.applyTable("quick", "SELECT count(*) AS n FROM ticks", "freshness: 1s");
    space.awaitReady("dt/quick");
    for (int n = 1; n <= 5; n++) {
      space.sql("INSERT INTO ticks VALUES (1)");
      space.awaitSql("SELECT n FROM quick", "" + n);
    }
    eventually(
        () -> {
          String job = space.get("dt/quick", "{.status.lastJob}");
          assertThat(space.get("job/" + job, "{.status.succeeded}")).isEqualTo("1");
          assertThat(space.kubectl("logs", "job/" + job)).contains("quick: ");
          assertThat(space.get("job/" + job, "{.spec.template.spec.containers[0].args}"))
              .contains("--linger");
        });
  }

  @Test
  void aColumnIsRenamedInATableAndItsDependantsInOneCommit() {
    List<String> dependants = List.of("d1", "d2", "d3", "d4", "d5");
    BiConsumer<String, String> apply =
        (name, column) ->
            space.applyTable(
                name,
                name.equals("root")
                    ? "SELECT n AS " + column + " FROM numbers"
                    : "SELECT " + column + " FROM " + (name.equals("d5") ? "d4" : "root"),
                "");
    apply.accept("root", "old");
    dependants.forEach(name -> apply.accept(name, "old"));
    dependants.forEach(name -> space.awaitReady("dt/" + name));

    List.of("d5", "d1", "root", "d3", "d4").forEach(name -> apply.accept(name, "new"));
    eventually(
        () ->
            assertThat(space.await("dt/root", "Ready=False/\\w+"))
                .contains("\"d2\"")
                .doesNotContain("\"d1\""));
    assertThat(space.sql("SELECT sum(root.old), sum(d5.old) FROM root JOIN d5 USING (old)"))
        .isEqualTo("3|3");

    apply.accept("d2", "new");
    dependants.forEach(name -> space.awaitReady("dt/" + name));
    assertThat(space.sql("SELECT sum(new) FROM root JOIN d5 USING (new)")).isEqualTo("3");
    assertThat(space.json("dt/root").at("/metadata/generation").asInt())
        .as("no drift")
        .isEqualTo(2);
  }

  @Test
  void annotationsPauseAndRebuild() {
    space.applyTable(
        "marked", "SELECT n FROM numbers", "compute: Local, partitioning: {column: 'n'}");
    space.awaitReady("dt/marked");
    assertThat(space.sql("SELECT partition_column FROM system.tables WHERE table_name = 'marked'"))
        .isEqualTo("n");
    space.kubectl("annotate", "dt/marked", "freshet.dev/paused=true", "freshet.dev/rebuild=1");
    space.await("dt/marked", "Ready=False/Suspended");
    assertThat(space.sql("SELECT sum(n) FROM marked")).isEqualTo("3");

    space.kubectl("annotate", "dt/marked", "freshet.dev/paused-");
    space.awaitValue("dt/marked", "{.status.lastHandledRebuild}", "1");
    space.awaitSql(
        "SELECT mode FROM system.refresh_history WHERE table_name = 'marked'", "full\nfull");
    assertThat(space.jobsOf("marked")).isEmpty();
  }

  @Test
  void aTableMadeInSqlGetsJobsOfTheWarehouse() {
    space.sql(
        "CREATE DYNAMIC TABLE \"-$(odd) Name\" WITH (freshness = '1m') AS SELECT sum(n) AS n FROM numbers");
    eventually(() -> assertThat(space.sql("SELECT n FROM \"-$(odd) Name\"")).isEqualTo("3"));
    assertThat(space.jobsOf("main")).hasSize(1);
  }

  @Test
  void longNamesGetValidJobs() {
    List<String> names = List.of("a".repeat(63), "a".repeat(63) + "." + "b".repeat(189));
    names.forEach(
        name ->
            space.applyTable(name, "SELECT n FROM numbers", "tableName: long_" + name.length()));
    for (String name : names) {
      space.awaitReady("dt/" + name);
      assertThat(space.jobsOf(name)).hasSize(1);
    }
  }

  @Test
  void theApiServerEnforcesTheSchema() {
    assertThatThrownBy(() -> space.applyWarehouse("serverless: {maxPods: 0}"))
        .hasMessageContaining("maxPods");
    assertThatThrownBy(() -> space.applyTable("bad", "SELECT 1", "freshnes: 1m"))
        .hasMessageContaining("unknown field");
  }
}
