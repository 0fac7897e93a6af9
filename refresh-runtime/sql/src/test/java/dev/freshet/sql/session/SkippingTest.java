package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Filters give the same rows whether row groups are skipped, or keys looked up, or neither. */
class SkippingTest extends SessionFixture {
  private static final int FILES = 4;
  private static final int FILE_ROWS = 10_000;

  private int dynamicTables;

  private void createWide() {
    sql.run(
        "CREATE TABLE wide (id int, part text, price numeric(30,2), ratio float8, day date,"
            + " at timestamptz, code char(3), PRIMARY KEY (part, id))");
    for (int file = 0; file < FILES; file++) {
      sql.run(
          String.format(
              "INSERT INTO wide SELECT n, 'p%d', nullif(n, 7) / 4.0, CASE n WHEN 3 THEN 'NaN'::float8 ELSE -n END,"
                  + " date '2021-01-01' + n / 1000, to_timestamp(n), 'c%d' FROM generate_series(%d, %d) n",
              file, file, file * FILE_ROWS, (file + 1) * FILE_ROWS - 1));
    }
  }

  /** Checks a condition against one that hides it, and returns how many rows a first load reads. */
  private long rowsRead(String table, String condition) {
    String query = "SELECT count(*), sum(id) FROM " + table + " WHERE ";
    String expected = sql.run(query + "coalesce(" + condition + ", false)");
    String name = "d" + dynamicTables++;
    sql.run(
        "CREATE DYNAMIC TABLE "
            + name
            + " WITH (freshness = '1h', refresh_mode = 'full') AS "
            + query
            + condition);
    sql.run("REFRESH DYNAMIC TABLE " + name);
    assertThat(List.of(sql.run(query + condition), sql.run("TABLE " + name)))
        .as(condition)
        .containsOnly(expected);
    return Long.parseLong(
        sql.run("SELECT rows_read FROM system.refresh_history WHERE table_name = '" + name + "'"));
  }

  @Test
  void onlyRowGroupsWhoseBoundsAllowAMatchAreRead() {
    createWide();
    Map<String, Integer> filesRead =
        Map.ofEntries(
            Map.entry("id = 9999", 1),
            Map.entry("10000 > id", 1),
            Map.entry("id <= 10000", 2),
            Map.entry("id BETWEEN 9999.5 AND 19999.5", 1),
            Map.entry("id IN (5, 39999, NULL)", 2),
            Map.entry(
                "id IN ("
                    + IntStream.range(0, 200).mapToObj(n -> "" + n).collect(Collectors.joining(","))
                    + ")",
                1),
            Map.entry("id < 5 OR part = 'p2' AND price > 0", 2),
            Map.entry("id < 5 OR id % 2 = 0", FILES),
            Map.entry("id::text < '2'", FILES),
            Map.entry("price >= 7500", 1),
            Map.entry("ratio > 1", 1),
            Map.entry("day > timestamp '2021-01-30 12:00'", 1),
            Map.entry("at < '1970-01-01 01:00'", 1),
            Map.entry("code = 'c1'", FILES),
            Map.entry("part > 'q' AND 1 / (id - 5) > 0", 0));
    filesRead.forEach(
        (condition, files) ->
            assertThat(rowsRead("wide", condition)).as(condition).isEqualTo(files * FILE_ROWS));
  }

  @Test
  void aWholeKeyIsLookedUpWithoutOpeningOtherFiles() throws IOException {
    sql.run("CREATE TABLE mixed (id bigint, tag char(2), n int, PRIMARY KEY (id, tag))");
    for (int file = 0; file < 2; file++) {
      sql.run(
          "INSERT INTO mixed SELECT 2 * n + " + file + ", 'a', n FROM generate_series(0, 20000) n");
    }
    Table table = warehouse.latest().table(TableName.of("mixed")).orElseThrow();
    long evens = table.rows().liveFiles().dataFiles().get(0).id();
    Files.delete(new Layout(folder.resolve("warehouse")).dataFile(table.id(), evens));

    assertThat(sql.error("SELECT n FROM mixed WHERE id = 7")).startsWith("58030");
    assertThat(
            sql.run(
                "SELECT n FROM mixed WHERE id IN (7, 9, 7, 8.5, NULL) AND 'a' = tag ORDER BY 1"))
        .isEqualTo("3; 4");
    sql.run(
        "BEGIN; UPDATE mixed SET n = -n WHERE id = $1 AND tag = 'a '; DELETE FROM mixed WHERE (id, tag) = (9, 'a')",
        "7");
    assertThat(sql.run("SELECT n FROM mixed WHERE id IN (7, 9) AND tag = 'a'")).isEqualTo("-3");
    assertThat(other.run("SELECT n FROM mixed WHERE id = 7 AND tag = 'a' AND n > 0"))
        .isEqualTo("3");
  }

  @Test
  void filesAreSortedByTheChosenOrderOrElseByTheGrouping() {
    sql.run("CREATE TABLE sorted (id int, \"K\" int) WITH (sort_order = '\"K\":asc, ID')");
    sql.run("INSERT INTO sorted VALUES (3, 1), (1, 2), (2, 1)");
    assertThat(sql.run("SELECT id FROM sorted")).isEqualTo("2; 3; 1");
    sql.run("CALL set_table_property('sorted', 'clustering_key', 'id'); CALL compact('sorted')");
    assertThat(sql.run("SELECT id FROM sorted")).isEqualTo("1; 2; 3");
    assertThat(sql.error("ALTER TABLE sorted SET (sort_order = 'id, x')")).startsWith("42703");
    assertThat(sql.error("ALTER TABLE sorted SET (sort_order = 'id,')")).startsWith("22023");

    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1h') AS SELECT -sum(n) AS total, n / 10 AS k FROM generate_series(0, 59) n GROUP BY 2");
    sql.run("REFRESH DYNAMIC TABLE d");
    assertThat(sql.run("SELECT k FROM d")).isEqualTo("0; 1; 2; 3; 4; 5");
    assertThat(sql.run("SELECT sort_order, retention FROM system.tables WHERE table_name = 'd'"))
        .isEqualTo("k|1h");
  }

  @Test
  void aLoadScriptHoldsAndReleasesCompaction() {
    long id = warehouse.latest().table(TableName.of("t")).orElseThrow().id();
    sql.run("CALL hg_internal_copy_data_before('public.t')");
    assertThat(warehouse.upkeep().tidy(id, () -> {})).isFalse();
    other.run("CALL hg_internal_copy_data_after('t')");
    assertThat(warehouse.upkeep().tidy(id, () -> {})).isTrue();
  }
}
