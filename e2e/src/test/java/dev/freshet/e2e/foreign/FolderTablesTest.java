package dev.freshet.e2e.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FolderTablesTest extends ForeignTestBase {
  @BeforeEach
  void createServer() {
    freshet.execute("CREATE SERVER disk FOREIGN DATA WRAPPER files OPTIONS (path 'lake')");
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve("lake").resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Test
  void csvIsReadByItsHeadersAndOnlyWhenTheFolderHasChanged() throws IOException {
    freshet.execute(
        "CREATE FOREIGN TABLE sales (id int, unit_price numeric(6,2), day date) SERVER disk OPTIONS (format 'CSV')");
    freshet.createDynamicTable("d", "auto", "SELECT * FROM sales");
    assertThat(error("REFRESH DYNAMIC TABLE d"))
        .contains("foreign table \"sales\"", "does not exist");
    write("sales/a.csv", "id,unit_price,day,other\n1,2.5,2021-06-01,x\n");
    write("sales/day=2021-06-02/b.csv", "Sales report\n\nUnit Price;ID\r\n3;2\r\n;\r\n");
    write("sales/day=__HIVE_DEFAULT_PARTITION__/c.csv", "id,unit_price\n3,\n");
    write("sales/_temporary/c.csv", "junk");
    write("sales/_SUCCESS", "");
    freshet.refresh("d");
    assertThat(rows("SELECT * FROM d")).isEqualTo("1|2.5|2021-06-01;2|3|2021-06-02;3|null|null");
    assertThat(refresh("d", "mode")).isEqualTo("no_change");

    Path bad = write("sales/e.csv", "id,unit_price,day\n4,1,2021-06-01\nfive,1,2021-06-01\n");
    assertThat(error("REFRESH DYNAMIC TABLE d")).contains("sales/e.csv: line 3, column id");
    write("sales/e.csv", "id,day\n4,2021-06-01\n");
    assertThat(error("REFRESH DYNAMIC TABLE d"))
        .contains("e.csv", "no field for column \"unit_price\"");
    assertThat(rows("SELECT count(*) FROM d")).isEqualTo("3");
    Files.delete(bad);
    Files.delete(folder.resolve("lake/sales/a.csv"));
    assertThat(refresh("d", "mode, rows_inserted, rows_deleted")).isEqualTo("full|0|1");
  }

  @Test
  void parquetThatCopyWroteComesBackThroughATableAndThroughCopy() throws IOException {
    String columns =
        "(id int, b boolean, s smallint, r real, d float8, n numeric(30,4), p numeric(5,2), t text, u uuid, j jsonb, day date,"
            + " at timestamp, z timestamptz, a int[], y bytea, m time, i interval)";
    freshet.execute("CREATE TABLE kinds " + columns);
    freshet.execute(
        "INSERT INTO kinds SELECT i / 2, true, -2, 0.1, '1e-300'::float8, -123456789012345678901234.5678, 1.25, 'é' || i / 2,"
            + " 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '[1]', '1969-07-20', '2021-06-01 12:00:00.000001', '1960-06-01 12:00+02',"
            + " ARRAY[1, NULL], '\\x00ff', '12:00', '1 mon -2 sec' FROM generate_series(1, 9000) i");
    freshet.execute("INSERT INTO kinds (id) VALUES (NULL)");
    Files.delete(write("outside/x", ""));
    freshet.execute("COPY kinds TO 'lake/outside/a.parquet' WITH (FORMAT parquet)");
    freshet.execute(
        "CREATE FOREIGN TABLE outside " + columns + " SERVER disk OPTIONS (format 'parquet')");
    freshet.execute("CREATE TABLE again (LIKE kinds)");
    freshet.execute("COPY again FROM 'lake/outside/a.parquet' WITH (FORMAT parquet)");
    assertThat(freshet.bag("SELECT * FROM outside"))
        .isEqualTo(freshet.bag("SELECT * FROM kinds"))
        .isEqualTo(freshet.bag("SELECT * FROM again"));
    assertThat(rows("SELECT count(*) FROM outside")).isEqualTo("9001");

    freshet.execute(
        "CREATE FOREIGN TABLE narrow (t int, gone int) SERVER disk OPTIONS (folder 'outside', format 'parquet')");
    assertThat(error("SELECT t FROM narrow")).contains("a.parquet: row ", ", column t");
    assertThat(error("SELECT gone FROM narrow")).contains("a.parquet", "no column \"gone\"");
    write("outside/b.parquet", "PAR1 cut short");
    assertThat(error("SELECT * FROM outside")).contains("b.parquet: cannot read it as Parquet");
    assertThat(error("COPY again FROM 'lake/outside/b.parquet' WITH (FORMAT parquet)"))
        .contains("from lake/outside/b.parquet: cannot read it as Parquet");
  }

  @Test
  void anotherPodsCopyOfAConfigMapIsNoChange() throws IOException {
    freshet.execute("CREATE FOREIGN TABLE sales (id int) SERVER disk OPTIONS (format 'csv')");
    freshet.createDynamicTable("d", "auto", "SELECT * FROM sales");
    Path link = write("sales/a.csv", "");
    List<String> modes = new ArrayList<>();
    for (String text : List.of("id\n1\n", "id\n1\n", "id\n2\n")) {
      Path copy = write("sales/..2021_06_01_00_00_00." + modes.size() + "/a.csv", text);
      Files.setLastModifiedTime(copy, FileTime.fromMillis(1000L * modes.size()));
      Files.delete(link);
      Files.createSymbolicLink(link, copy);
      modes.add(refresh("d", "mode"));
    }
    assertThat(modes).containsExactly("full", "no_change", "full");
    assertThat(rows("SELECT * FROM d")).isEqualTo("2");
  }

  @Test
  void aPartitionedTableFollowsAFolder() throws IOException {
    write("sales/a.csv", "id,day\n1,2021-06-01\n2,2021-06-02\n");
    freshet.execute(
        "CREATE FOREIGN TABLE sales (id int, day date) SERVER disk OPTIONS (format 'csv')");
    freshet.execute(
        "CREATE DYNAMIC TABLE d PARTITION BY LIST (day) WITH (freshness = '1h') AS SELECT day, sum(id) FROM sales GROUP BY day");
    freshet.refresh("d");
    write("sales/b.csv", "id,day\n10,2021-06-01\n20,2021-06-02\n");
    freshet.execute("REFRESH DYNAMIC TABLE d PARTITION (day = '2021-06-01')");
    assertThat(rows("SELECT sum FROM d WHERE day = '2021-06-01'")).isEqualTo("11");
    freshet.refresh("d");
    assertThat(rows("SELECT * FROM d")).isEqualTo("2021-06-01|11;2021-06-02|22");
  }
}
