package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Statements on a partitioned base table. */
class PartitionStatementsTest extends SessionFixture {
  private static final String ALL = "SELECT * FROM p ORDER BY id";

  @BeforeEach
  void createPartitioned() {
    sql.run("CREATE TABLE p (id int, ds text, n int DEFAULT 7) LOGICAL PARTITION BY LIST (ds)");
    sql.run(
        "INSERT INTO p VALUES (1, '20210601', 1), (2, '20210601', 2), (3, '20210602', 3), (4, NULL, 4)");
  }

  private String partitionsRead(String query) {
    return Pattern.compile("\\[(\\d+) of")
        .matcher(sql.run("EXPLAIN " + query))
        .results()
        .map(match -> match.group(1))
        .sorted()
        .collect(Collectors.joining(" "));
  }

  @Test
  void queriesReadOnlyThePartitionsThatTheyNeed() {
    assertThat(partitionsRead("SELECT * FROM p WHERE ds IS NULL")).isEqualTo("1");
    assertThat(partitionsRead("SELECT * FROM p WHERE to_date(ds, 'YYYYMMDD') < current_date"))
        .isEqualTo("2");
    assertThat(partitionsRead("SELECT * FROM p WHERE ds = '20210601' AND n = 1 OR ds = 'x'"))
        .isEqualTo("1");
    assertThat(partitionsRead("SELECT * FROM p WHERE ds = '20210601' OR n = 1")).isEqualTo("3");
    assertThat(partitionsRead("SELECT * FROM p a LEFT JOIN p b USING (ds) WHERE a.ds = '20210602'"))
        .isEqualTo("1 1");
    assertThat(
            partitionsRead("SELECT * FROM p a LEFT JOIN p b ON a.ds = b.ds AND b.ds = '20210602'"))
        .isEqualTo("1 3");
    assertThat(
            partitionsRead(
                "SELECT * FROM (SELECT ds, rank() OVER (PARTITION BY ds ORDER BY n) FROM p) r WHERE ds = '20210602'"))
        .isEqualTo("1");
    assertThat(
            partitionsRead(
                "SELECT * FROM (SELECT ds, rank() OVER (ORDER BY n) FROM p) r WHERE ds = '20210602'"))
        .isEqualTo("3");
  }

  @Test
  void aJoinReadsOnlyThePartitionsThatItsSmallSideMatches() {
    sql.run("INSERT INTO p SELECT n, '20210531' FROM generate_series(1, 40) n");
    String latest = "SELECT id FROM p WHERE ds = (SELECT max(ds) FROM p)";
    String joined =
        "SELECT p.id FROM t LEFT JOIN p ON p.ds = '2021060' || t.id WHERE t.n = 10 ORDER BY 1";

    assertThat(partitionsRead(latest)).isEqualTo("1 4");
    assertThat(sql.run(latest)).isEqualTo("3");
    assertThat(partitionsRead(joined)).isEqualTo("1");
    assertThat(sql.run(joined)).isEqualTo("1; 2");
    assertThat(partitionsRead("SELECT p.id FROM p LEFT JOIN t ON p.ds = t.note")).isEqualTo("4");
    assertThat(sql.run("SELECT ds, count(*) FROM p GROUP BY ds ORDER BY 2, 1"))
        .isEqualTo("20210602|1; null|1; 20210601|2; 20210531|40");
  }

  @Test
  void changesOpenNoFileOfAnotherPartition() throws IOException {
    Table table = warehouse.latest().table(TableName.of("p")).orElseThrow();
    long file =
        table.rows().liveFiles().byPartition().values().iterator().next().dataFiles().get(0).id();
    Files.delete(new Layout(folder.resolve("warehouse")).dataFile(table.id(), file));

    assertThat(sql.run("UPDATE p SET ds = 'moved' WHERE ds = $1 AND n = 3", "20210602"))
        .isEqualTo("UPDATE 1");
    assertThat(sql.run("DELETE FROM p WHERE ds = '20210601'")).isEqualTo("DELETE 2");
    assertThat(sql.run(ALL)).isEqualTo("3|moved|3; 4|null|4");
    assertThat(
            sql.run(
                "SELECT partition_value, row_count, data_files FROM system.partitions WHERE table_name = 'p'"))
        .isEqualTo("moved|1|1; null|1|1");
  }

  @Test
  void aNamedPartitionTakesOnlyItsRowsAndFillsInItsValue() {
    sql.run("INSERT INTO p PARTITION (ds = 'a') VALUES (5, 'a', 5)");
    sql.run("INSERT INTO p PARTITION (ds = $1) SELECT 6, 6", "b");
    sql.run("INSERT INTO p PARTITION (ds = NULL) (id) VALUES (7)");

    assertThat(sql.run("SELECT * FROM p WHERE id > 4 ORDER BY id"))
        .isEqualTo("5|a|5; 6|b|6; 7|null|7");
    assertThat(sql.error("INSERT INTO p PARTITION (ds = 'a') VALUES (8, 'b', 8)"))
        .startsWith("23514 a row with ds = 'b' is outside");
    assertThat(sql.error("INSERT INTO p PARTITION (id = 1) VALUES (1)"))
        .contains("partitioned by \"ds\", not by \"id\"");
    assertThat(sql.error("INSERT INTO t PARTITION (id = 1) VALUES (1)"))
        .contains("\"t\" is not partitioned");
  }

  @Test
  void anOverwriteIsOneCommitAndPassesOnOnlyTheDifference() {
    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1h') AS SELECT * FROM p; REFRESH DYNAMIC TABLE d");
    long before = version();

    sql.run(
        "INSERT OVERWRITE p PARTITION (ds = '20210601'), PARTITION (ds = '20210602') VALUES (1, '20210601', 1), (2, '20210601', 9)");

    assertThat(version()).isEqualTo(before + 1);
    assertThat(sql.run("REFRESH DYNAMIC TABLE d; SELECT * FROM d ORDER BY id"))
        .isEqualTo("1|20210601|1; 2|20210601|9; 4|null|4");
    assertThat(sql.run("SELECT rows_read FROM system.refresh_history WHERE mode = 'incremental'"))
        .isEqualTo("3");
    assertThat(sql.error("INSERT OVERWRITE p PARTITION (ds = NULL) SELECT * FROM p"))
        .startsWith("23514");
    assertThat(sql.run("INSERT OVERWRITE p SELECT * FROM p WHERE id = 4; " + ALL))
        .isEqualTo("4|null|4");
  }

  @Test
  void theProceduresOverwriteOneValueAnArrayOrTheWholeTable() {
    sql.run(
        "CALL insert_overwrite('p', '{20210601,20210603}'::text[], $$SELECT 9, '20210603', 9$$)");
    assertThat(sql.run(ALL)).isEqualTo("3|20210602|3; 4|null|4; 9|20210603|9");
    sql.run("CALL hg_insert_overwrite('public.p', 20210602, $$SELECT * FROM p WHERE false$$)");
    sql.run("CALL insert_overwrite('p', ARRAY[NULL]::text[], $$SELECT 5, NULL, 5$$)");
    sql.run("CALL insert_overwrite('p', '{}', $$SELECT * FROM p WHERE false$$)");
    assertThat(sql.run(ALL)).isEqualTo("5|null|5; 9|20210603|9");
    assertThat(sql.error("CALL insert_overwrite('p', '{a}', $$SELECT * FROM p$$)"))
        .startsWith("23514");
    assertThat(sql.error("CALL insert_overwrite('p', $$DROP TABLE p$$)"))
        .startsWith("42601 in the query");
    assertThat(sql.run("CALL insert_overwrite('t', 'SELECT 5, 5'); TABLE t")).isEqualTo("5|5|null");
  }

  @Test
  void theLastDaysIncludeTodayAndIgnoreOtherDays() {
    String days =
        "SELECT age, to_char(current_date - age, 'YYYYMMDD'), %d FROM generate_series(-1, 3) age";
    sql.run("BEGIN; INSERT OVERWRITE p " + String.format(days, 1));

    sql.run("CALL insert_overwrite_last_days('p', $1, 0)", String.format(days, 2));
    sql.run(
        "CALL insert_overwrite_last_days('p', $1, 3)", String.format(days, 3) + " WHERE age <> 1");

    assertThat(sql.run("SELECT id, n FROM p ORDER BY id")).isEqualTo("-1|1; 0|3; 2|3; 3|1");
    assertThat(sql.error("CALL insert_overwrite_last_days('p', 'TABLE p', -1)"))
        .contains("must not be negative");
  }

  @Test
  void aChildIsAWritableNameForItsPartitions() {
    sql.run(
        "BEGIN; CREATE TABLE IF NOT EXISTS public.c PARTITION OF public.p FOR VALUES IN ('20210602', NULL);"
            + " CALL set_table_property('public.c', 'orientation', 'column'); COMMIT");
    sql.copyData = () -> "6,,6\n";
    sql.run(
        "INSERT INTO c VALUES (5, '20210602'); COPY c FROM STDIN (FORMAT csv); UPDATE c SET n = 0 WHERE id < 4");

    assertThat(sql.run("SELECT c.id, n FROM c ORDER BY id")).isEqualTo("3|0; 4|4; 5|7; 6|6");
    assertThat(sql.run("CREATE VIEW v AS SELECT count(*) FROM c; TABLE v")).isEqualTo("4");
    assertThat(sql.error("INSERT INTO c VALUES (9, 'x')"))
        .startsWith("23514")
        .contains("partition \"c\"");
    assertThat(sql.error("UPDATE c SET ds = 'x'")).startsWith("23514");
    assertThat(sql.error("CREATE TABLE e PARTITION OF p FOR VALUES IN (NULL)")).startsWith("42P17");
    assertThat(sql.error("CREATE TABLE c (id int)")).startsWith("42P07");
    assertThat(sql.error("ALTER TABLE t RENAME TO c")).startsWith("42P07");
    assertThat(sql.run("DELETE FROM c WHERE id <> 5")).isEqualTo("DELETE 3");
    assertThat(
            sql.run(
                "TRUNCATE c; INSERT INTO c VALUES (9); DROP TABLE c; SELECT id FROM p ORDER BY 1"))
        .isEqualTo("1; 2");
    assertThat(sql.error("TABLE c")).startsWith("42P01");
  }

  @Test
  void retentionDropsOldPartitionsAsDeletes() {
    sql.run(
        "INSERT INTO p VALUES (5, to_char(now(), 'YYYY-MM')), (6, 'no date'), (7, '2020'), (8, '2020/1/31 23:00')");
    sql.run(
        "CREATE DYNAMIC TABLE d WITH (freshness = '1h') AS SELECT id FROM p; REFRESH DYNAMIC TABLE d");

    sql.run("ALTER TABLE p SET (retain_for = '2d'); REFRESH DYNAMIC TABLE d");

    assertThat(sql.run("SELECT id FROM d ORDER BY id")).isEqualTo("4; 5; 6");
    assertThat(sql.error("ALTER TABLE t SET (retain_for = '2d')"))
        .contains("needs a table that is partitioned");
  }

  @Test
  void whatCannotBePartitionedIsRefusedByName() {
    assertThat(sql.error("CREATE TABLE x (a int) PARTITION BY RANGE (a)"))
        .startsWith("0A000 PARTITION BY RANGE");
    assertThat(sql.error("CREATE TABLE x (a int, b int) PARTITION BY LIST (a, b)"))
        .contains("several columns");
    assertThat(sql.error("CREATE TABLE x (a real) PARTITION BY LIST (a)")).contains("type real");
    assertThat(sql.error("CREATE TABLE x (a int) PARTITION BY LIST (b)")).startsWith("42703");
  }
}
