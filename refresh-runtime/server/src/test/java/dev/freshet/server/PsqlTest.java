package dev.freshet.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PsqlTest extends ServerFixture {
  @Test
  void runsAScriptWithCopyAndErrors() throws IOException, InterruptedException {
    String script =
        String.join(
            "\n",
            "CREATE TABLE t (id int PRIMARY KEY, name text);",
            "COPY t FROM STDIN WITH (FORMAT csv);",
            "1,\"two\nlines\"",
            "2,",
            "\\.",
            "SELECT nope FROM t;",
            "\\copy (SELECT * FROM t ORDER BY id) TO STDOUT CSV",
            "BEGIN;",
            "DELETE FROM t;",
            "ROLLBACK;",
            ";",
            "SELECT count(*) FROM t;");
    assertThat(psql(script))
        .containsSubsequence(
            "CREATE TABLE\nCOPY 2\n",
            "ERROR:",
            "LINE 1: SELECT nope FROM t;\n               ^\n",
            "1,\"two\nlines\"\n2,\n",
            "BEGIN\nDELETE 2\nROLLBACK\n2\n");
  }

  @Test
  void statementsSentTogetherFailTogetherUpToARefresh() throws IOException, InterruptedException {
    psql(
        "CREATE TABLE t (a int) \\; CREATE DYNAMIC TABLE d WITH (freshness = '1m') AS SELECT a FROM t;");
    assertThat(psql("INSERT INTO t VALUES (1) \\; SELECT 1 / (a - 1) FROM t;"))
        .contains("division by zero");
    assertThat(psql("INSERT INTO t VALUES (2) \\; REFRESH DYNAMIC TABLE d \\; SELECT a FROM d;"))
        .endsWith("REFRESH DYNAMIC TABLE\n2\n");
  }

  private String psql(String script) throws IOException, InterruptedException {
    Path input = Files.writeString(folder.resolve("script.sql"), script);
    ProcessBuilder builder =
        new ProcessBuilder(
                "psql",
                "-XAtw",
                "-h",
                "127.0.0.1",
                "-p",
                "" + server.port(),
                "-U",
                "admin",
                "freshet")
            .redirectInput(input.toFile())
            .redirectErrorStream(true);
    // A file, because the environment's encoding is the locale's.
    Path passwords =
        Files.writeString(Files.createTempFile(folder, "pgpass", ""), "*:*:*:*:" + PASSWORD);
    builder.environment().remove("PGPASSWORD");
    builder.environment().put("PGPASSFILE", passwords.toString());
    Process psql = builder.start();
    String output = new String(psql.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(psql.waitFor()).as(output).isZero();
    return output;
  }
}
