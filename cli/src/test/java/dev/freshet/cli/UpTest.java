package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class UpTest extends CommandFixture {
  private static final String HEADER = "apiVersion: freshet.dev/v1alpha1\nkind: ";

  private static String table(String name, String query) {
    return HEADER
        + "DynamicTable\nmetadata: {name: "
        + name
        + "}\nspec:\n  freshness: 1m\n  query: "
        + query;
  }

  private static String job(String target, String path) {
    return HEADER
        + "SyncJob\nmetadata: {name: load}\nspec:\n  source: {files: {path: "
        + path
        + ", format: Csv}}\n  tables: [{target: "
        + target
        + "}]";
  }

  private int up() {
    return freshet("up", "--once", folder.toString());
  }

  @Test
  void appliesFilesInAnyOrderAndNothingTwice() throws IOException {
    write(
        "a/a.sql",
        "BEGIN; CREATE TABLE log (n int); INSERT INTO log VALUES (1); INSERT INTO log VALUES (1);",
        "CREATE DYNAMIC TABLE last WITH (freshness = 'downstream') AS SELECT total FROM grand_total; COMMIT;");
    write(
        "b/b.YML",
        table("grand-total", "SELECT sum(n) AS total FROM numbers"),
        "---",
        "---",
        job("numbers", "../data"),
        "---",
        "kind: Secret");
    write("c.sql", "CREATE TABLE numbers (n int); COPY numbers FROM 'seed.csv' CSV");
    write("seed.csv", "100");
    write("data/1.csv", "n", "1", "2");
    assertThat(up()).as("%s", errors).isZero();
    String version = csv("SELECT total, (SELECT count(*) FROM log) AS logged FROM last");
    assertThat(version).isEqualTo("total,logged\n103,2\n");

    assertThat(up()).as("%s", errors).isZero();
    assertThat(errors).isEmpty();
    write(
        "c.sql",
        "CREATE TABLE numbers (n int); COPY numbers FROM 'seed.csv' CSV;",
        "INSERT INTO numbers VALUES (10)");
    write("data/2.csv", "n", "4");
    assertThat(up()).as("%s", errors).isZero();
    assertThat(csv("SELECT total, (SELECT count(*) FROM log) AS logged FROM last"))
        .isEqualTo("total,logged\n117,2\n");
  }

  @Test
  void changesThatNeedEachOtherAreAppliedTogether() throws IOException {
    String script = "CREATE TABLE t (x int, y int); INSERT INTO t VALUES (1, 2);";
    write("t.sql", script);
    write("a.yaml", table("a", "SELECT x FROM b"));
    write("b.yaml", table("b", "SELECT x FROM c"));
    write("c.yaml", table("c", "SELECT x FROM t"));
    assertThat(up()).as("%s", errors).isZero();

    write("t.sql", script, "ALTER TABLE t DROP x");
    write("b.yaml", table("b", "SELECT y FROM c"));
    write("c.yaml", table("c", "SELECT y FROM t"));
    assertThat(up()).isOne();
    assertThat(errors.toString()).contains("column \"x\", which dynamic table \"a\" reads");
    write("a.yaml", table("a", "SELECT y FROM b"));
    assertThat(up()).as("%s", errors).isZero();
    assertThat(csv("SELECT * FROM a, t")).isEqualTo("y,y\n2,2\n");
  }

  @Test
  void aScriptMayDropWhatItHasReadButNotBeEditedInPlace() throws IOException {
    write(
        "a.sql",
        "CREATE TABLE gone (a int); SELECT a FROM gone; DROP TABLE gone; CREATE TABLE t (a int)");
    assertThat(up()).as("%s", errors).isZero();
    assertThat(up()).as("%s", errors).isZero();
    write("a.sql", "CREATE TABLE t (a bigint)");
    assertThat(up()).isEqualTo(1);
    assertThat(errors).contains("a.sql:1: ", "add an ALTER or a DROP");
  }

  @Test
  void aTableMayReadWhatASyncJobHasYetToCreate() throws IOException {
    write(
        "a.yaml",
        table("d", "SELECT count(*) AS n FROM loaded"),
        "---",
        job("loaded", "data"),
        "---",
        HEADER
            + "Warehouse\nmetadata: {name: main}\nspec: {timeZone: Asia/Tokyo, storage: {volumeClaimTemplate: {size: 1Gi}}}");
    write("data/1.csv", "word", "x", "y");
    assertThat(up()).as("%s", errors).isZero();
    assertThat(csv("SELECT n FROM d; SHOW timezone")).isEqualTo("n\n2\nTimeZone\nAsia/Tokyo\n");
  }

  static Stream<List<String>> mistakes() {
    String valid = table("d", "SELECT 1 AS a");
    return Stream.of(
        List.of(valid + "\n  refreshMod: Full", "a.yaml:7: ", "spec.refreshMod"),
        List.of(valid + "\n  freshness: 2m", "a.yaml:7: ", "duplicate key"),
        List.of(valid + "\n\tsuspend: true", "a.yaml:7: ", "invalid YAML"),
        List.of(valid.replace("1m", "1 mnth"), "a.yaml:5: ", "mnth"),
        List.of(valid + "\n---\n" + valid, "a.yaml:10: ", "a.yaml:3"),
        List.of(table("d", "SELECT FROM WHERE"), "a.yaml:6: ", "line 1, column"),
        List.of(
            table("d", "SELECT a FROM e") + "\n---\n" + table("e", "SELECT a FROM typo"),
            "a.yaml:13: ",
            "\"typo\""));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void namesTheFileAndLineOfAMistake(List<String> yamlAndMessage) throws IOException {
    write("a.yaml", yamlAndMessage.get(0));
    assertThat(up()).isEqualTo(1);
    assertThat(errors).contains(yamlAndMessage.subList(1, 3));
  }

  @Test
  void aChangeOfPartitioningAloneFreezesAndDropsPartitions() throws IOException {
    String table = table("d", "SELECT ds, count(*) FROM t GROUP BY ds");
    String states =
        "SELECT string_agg(state, ' ' ORDER BY partition_value) AS states FROM system.partitions";
    write(
        "t.sql",
        "CREATE TABLE t AS SELECT current_date - age AS ds FROM generate_series(0, 20, 10) age");
    write("d.yaml", table, "  partitioning: {column: ds}");
    assertThat(up()).as("%s", errors).isZero();
    assertThat(csv(states)).isEqualTo("states\nactive active active\n");

    write("d.yaml", table, "  partitioning: {column: ds, activeFor: 3d, retainFor: 15d}");
    assertThat(up()).as("%s", errors).isZero();
    assertThat(csv(states)).isEqualTo("states\nfrozen active\n");
  }

  @Test
  void onceFailsWhileAnythingIsStalled() throws IOException {
    write("a.sql", "CREATE TABLE t (n int); INSERT INTO t VALUES (0)");
    write("b.yaml", table("d", "SELECT 1 / n AS a FROM t"), "---", job("t", "data"));
    write("data/1.csv", "n", "oops");
    assertThat(up()).isEqualTo(1);
    assertThat(errors).contains("1.csv", "division by zero", "SyncJob/load, d");
    write("data/1.csv", "n", "1");
    csv("DELETE FROM t");
    assertThat(up()).as("%s", errors).isZero();
    assertThat(csv("SELECT a FROM d")).isEqualTo("a\n1\n");
  }
}
