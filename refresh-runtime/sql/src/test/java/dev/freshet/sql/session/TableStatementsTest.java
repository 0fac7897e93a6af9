package dev.freshet.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.sql.client.FileAccess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableStatementsTest extends SessionFixture {
  @Test
  void changesRowsAndCountsThem() {
    assertThat(sql.run("INSERT INTO t (n, id) SELECT n + 1, id + 2 FROM t"))
        .isEqualTo("INSERT 0 2");
    assertThat(sql.run("UPDATE t SET id = 5 - id")).isEqualTo("UPDATE 4");
    assertThat(sql.run("UPDATE t SET n = n WHERE id = 1")).isEqualTo("UPDATE 1");
    assertThat(sql.run("DELETE FROM t WHERE n = 20")).isEqualTo("DELETE 1");
    assertThat(sql.run("SELECT * FROM t ORDER BY id")).isEqualTo("1|21|null; 2|11|null; 4|10|a");
    assertThat(sql.run("TRUNCATE t; SELECT count(*) FROM t")).isEqualTo("0");
  }

  @Test
  void countsEqualRowsSeparately() {
    sql.run("CREATE TABLE bag (v int); INSERT INTO bag VALUES (1), (1), (1), (2)");
    assertThat(sql.run("UPDATE bag SET v = 2 WHERE v = 1")).isEqualTo("UPDATE 3");
    assertThat(sql.run("SELECT v FROM bag ORDER BY v")).isEqualTo("2; 2; 2; 2");
    assertThat(sql.run("DELETE FROM bag")).isEqualTo("DELETE 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "INSERT INTO t VALUES (3, 1, NULL), (1, 1, NULL) # 23505",
        "INSERT INTO t (id) VALUES (3) # 23502",
        "INSERT INTO t VALUES (3, 1, 'too long') # 22001",
        "UPDATE t SET id = 1 # 23505",
        "UPDATE t SET n = NULL WHERE id = 2 # 23502",
        "UPDATE t SET n = 100 / (n - 20) # 22012",
        "DELETE FROM t WHERE 100 / (n - 20) < 0 # 22012",
        "TRUNCATE t, missing # 42P01",
        "DROP TABLE t, missing # 42P01",
        "DROP DYNAMIC TABLE t # 42809",
        "CREATE TABLE t (a int) # 42P07",
        "CREATE TABLE u (a int, a int) # 42701",
        "CREATE TABLE u (a int, PRIMARY KEY (b)) # 42703",
        "CREATE TABLE elsewhere.u (a int) # 3F000",
        "CREATE TABLE system.u (a int) # 42501",
        "DELETE FROM system.tables # 42501",
        "COPY t (id, nope) FROM STDIN # 42703",
        "COPY t FROM 'missing.csv' WITH (FORMAT binary) # 0A000",
        "CALL nothing() # 42883"
      })
  void aFailedStatementChangesNothing(String statement, String sqlState) {
    long before = version();
    assertThat(sql.error(statement)).startsWith(sqlState);
    assertThat(version()).isEqualTo(before);
    assertThat(sql.run("SELECT * FROM t ORDER BY id")).isEqualTo("1|10|a; 2|20|null");
  }

  @Test
  void skipsWithANotice() {
    sql.run("CREATE TABLE IF NOT EXISTS t (a int); DROP TABLE IF EXISTS u");
    sql.run("SET client_min_messages = warning; DROP TABLE IF EXISTS v");
    assertThat(sql.notices)
        .containsExactly(
            "relation \"t\" already exists, skipping", "table \"u\" does not exist, skipping");
  }

  @Test
  void copiesThroughFilesAndTheClient() throws IOException {
    sql.copyData = () -> "n,id\n30,3\n";
    assertThat(sql.run("COPY t (n, id) FROM STDIN WITH (FORMAT csv, HEADER true)"))
        .isEqualTo("COPY 1");
    assertThat(sql.run("COPY t TO 't.csv' CSV; TRUNCATE t; COPY t FROM 't.csv' CSV"))
        .isEqualTo("COPY 3");
    sql.run("COPY (SELECT id, note FROM t ORDER BY id) TO STDOUT CSV HEADER");
    assertThat(sql.copiedOut.toString(StandardCharsets.UTF_8)).isEqualTo("id,note\n1,a\n2,\n3,\n");

    String whole = Files.readString(folder.resolve("t.csv"));
    assertThat(sql.error("COPY (SELECT 1 / (n - 20) FROM t) TO 't.csv' CSV")).startsWith("22012");
    assertThat(folder.resolve("t.csv")).hasContent(whole);
  }

  @Test
  void copyNamesTheBadLine() throws IOException {
    Files.writeString(folder.resolve("bad.csv"), "3,30,c\n4,x,d\n");
    assertThat(sql.error("COPY t FROM 'bad.csv' CSV")).contains("22P02", "bad.csv", "line 2");
    assertThat(sql.run("SELECT count(*) FROM t")).isEqualTo("2");
  }

  @Test
  void copyStaysInsideTheImportFolder() throws IOException {
    Path imports = Files.createDirectory(folder.resolve("import"));
    Files.writeString(imports.resolve("in.csv"), "3,30,c\n");
    Path outside = Files.writeString(folder.resolve("out.csv"), "4,40,d\n");
    Files.createSymbolicLink(imports.resolve("link.csv"), outside);
    try (TestSession confined = new TestSession(database, FileAccess.readingInside(imports))) {
      assertThat(confined.run("COPY t FROM 'in.csv' CSV")).isEqualTo("COPY 1");
      for (String name : List.of("../out.csv", "link.csv", outside.toString())) {
        assertThat(confined.error("COPY t FROM '" + name + "' CSV")).startsWith("42501");
      }
      assertThat(confined.error("COPY t TO 'new.csv' CSV")).startsWith("42501");
    }
    assertThat(other.error("COPY t FROM '" + outside + "' CSV")).startsWith("42501");
  }

  @Test
  void settingsApplyAndRefuseWhatTheyCannotHonour() {
    assertThat(sql.run("SET TIME ZONE 'asia/tokyo'; SHOW timezone")).isEqualTo("Asia/Tokyo");
    assertThat(sql.run("SELECT timestamptz '2021-06-01 00:00Z'"))
        .isEqualTo("2021-06-01 09:00:00+09");
    assertThat(sql.run("RESET ALL; SHOW timezone")).isEqualTo("UTC");
    assertThat(sql.error("SET datestyle = german")).contains("22023", "ISO", "line 1, column 5");
    assertThat(sql.error("SHOW nothing")).startsWith("42704");
  }
}
