package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValidateTest extends CommandFixture {
  private static final String BASE =
      "CREATE TABLE t (id int, n int); INSERT INTO t VALUES (1, 10);";

  private static String resource(String kind, String name, String spec) {
    return String.format(
        "---%napiVersion: freshet.dev/v1alpha1%nkind: %s%nmetadata: {name: %s}%nspec: {%s}",
        kind, name, spec);
  }

  private static String table(String name, String query) {
    return resource("DynamicTable", name, "query: " + query);
  }

  private int validate(String... arguments) {
    String[] all =
        Stream.concat(Stream.of("validate"), Stream.of(arguments)).toArray(String[]::new);
    return capture(console -> Main.run(console, new Termination(), all));
  }

  private Map<Path, Long> filesOfTheWarehouse() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(".freshet"))) {
      return files.collect(Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
    }
  }

  @Test
  void theExampleIsValid() {
    assertThat(validate("../examples/shop")).as(errors).isZero();
    assertThat(output).contains("No problems").doesNotContain("columns are not known");
  }

  @Test
  void whatAWarehouseDeclaresIsCheckedAndCanBeUsed() throws IOException {
    String yaml =
        "{apiVersion: freshet.dev/v1alpha1, kind: Warehouse, metadata: {name: main}, spec: {storage: {volumeClaimTemplate: {size: 1Gi}},"
            + " schemas: [{name: raw}], foreignServers: [{name: disk, type: Files, path: lake}]}}\n---\n"
            + "{apiVersion: freshet.dev/v1alpha1, kind: DynamicTable, metadata: {name: d}, spec: {query: SELECT id FROM raw.f}}";
    Files.writeString(folder.resolve("a.yaml"), yaml);
    Files.writeString(
        folder.resolve("a.sql"),
        "CREATE FOREIGN TABLE raw.f (id int) SERVER disk OPTIONS (format 'csv')");
    assertThat(validate(folder.toString())).as(errors).isZero();
    assertThat(output).doesNotContain("columns are not known");
    Files.writeString(folder.resolve("a.yaml"), yaml.replace("path: lake", "url: x"));
    assertThat(validate(folder.toString())).isOne();
    assertThat(errors).contains("Warehouse/main: foreign server \"disk\": unknown option \"url\"");
  }

  @Test
  void everyProblemIsReportedWithItsPlace() throws IOException {
    write("p/base.sql", BASE, "COPY t FROM 'absent.csv';");
    write(
        "p/all.yaml",
        resource("DynamicTable", "misspelt", "query: SELECT 1, freshnes: 1m"),
        resource("DynamicTable", "moons", "query: SELECT 1, freshness: 5 moons"),
        resource("DynamicTable", "account", "query: SELECT 1, pod: {serviceAccountName: root}"),
        resource("Warehouse", "main", "storage: {volumeClaimTemplate: {size: 1Gi}}"),
        resource("SyncJob", "files", "source: {files: {path: d}}, tables: [{target: s}]"),
        table("syntax", "SELECT n FROM elsewhere WHERE WHERE"),
        table("column", "SELECT nope FROM t"),
        table("a", "SELECT n FROM b"),
        table("b", "SELECT n FROM a"),
        table("outside", "SELECT n FROM elsewhere"),
        table("fine", "SELECT n FROM t"));

    assertThat(validate(folder.resolve("p").toString())).isEqualTo(1);
    assertThat(errors.lines()).hasSize(8);
    assertThat(errors)
        .contains(
            "all.yaml:5: DynamicTable/misspelt: spec.freshnes: unknown",
            "all.yaml:10: DynamicTable/moons: spec.freshness")
        .contains(
            "does not list root",
            "has no spec.import",
            "DynamicTable/syntax",
            "nope",
            "a reads b reads a");
    assertThat(output).contains("Not checked", "DynamicTable/outside: it reads elsewhere");
  }

  @Test
  void againstAWarehouseItJudgesTheWholeSetAndChangesNothing() throws IOException {
    write("p/base.sql", BASE);
    String same = table("same", "SELECT id FROM t");
    write(
        "p/all.yaml",
        same,
        table("d", "SELECT n FROM t"),
        table("e", "SELECT n FROM d"),
        table("gone", "SELECT 1"));
    String files = folder.resolve("p").toString();
    String against = "--against=" + folder.resolve(".freshet");
    succeed("up", "--once", files);
    Map<Path, Long> before = filesOfTheWarehouse();

    write(
        "p/all.yaml",
        same,
        table("d", "SELECT n AS m FROM t"),
        table("e", "SELECT n FROM d"),
        table("f", "SELECT 1 FROM absent"));
    assertThat(validate(against, files)).isEqualTo(1);
    assertThat(errors).contains("which dynamic table \"e\" reads", "\"absent\" does not exist");

    write(
        "p/all.yaml",
        same,
        table("e", "SELECT m FROM d"),
        table("d", "SELECT n AS m FROM t"),
        table("f", "SELECT m FROM e"));
    assertThat(validate(against, files)).as(errors).isZero();
    assertThat(output.lines())
        .contains(
            "Would be rebuilt: d",
            "Would be rebuilt: e",
            "Would be created: f",
            "Not in these files: DynamicTable/gone")
        .noneMatch(line -> line.contains("same"));
    assertThat(filesOfTheWarehouse()).isEqualTo(before);
  }
}
