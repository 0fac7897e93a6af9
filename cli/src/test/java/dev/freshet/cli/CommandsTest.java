package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.server.Admission;
import dev.freshet.server.ServerLimits;
import dev.freshet.server.SqlServer;
import dev.freshet.server.auth.Tls;
import dev.freshet.sql.access.ScramVerifier;
import dev.freshet.sql.client.FileAccess;
import dev.freshet.sql.session.Database;
import dev.freshet.storage.Warehouse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest extends CommandFixture {
  @ParameterizedTest
  @ValueSource(strings = {"--csv", "--command=SET application_name = aligned"})
  void printsAsPsqlDoes(String mode) throws IOException, InterruptedException {
    csv(
        "CREATE TABLE t (id int, \"two\nlines\" text, amount numeric(6,2), last text);"
            + "INSERT INTO t VALUES (1, 'a,\"b\"', 1.5, 'x\ny\n'), (22, '中文é', NULL, ''), (333, 'a\tb\r\u0001\nc', -10, NULL), (4, '\\.', 0, ' ')");
    List<String> arguments = new ArrayList<>(List.of(mode));
    for (String query :
        List.of(
            "SELECT * FROM t ORDER BY id",
            "SELECT last, amount FROM t ORDER BY id",
            "SELECT id FROM t WHERE false",
            "SELECT true AS t")) {
      arguments.add("--command=" + query);
    }
    assertThat(succeed("sql", arguments.toArray(String[]::new))).isEqualTo(psql(arguments));
  }

  private String psql(List<String> arguments) throws IOException, InterruptedException {
    try (Warehouse warehouse = Warehouse.open(folder.resolve(".freshet"), folder)) {
      Database database = new Database(warehouse, folder);
      try (SqlServer server =
          new SqlServer(
              new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
              new Admission(
                  database, FileAccess.none(), ScramVerifier.of("secret"), Tls.selfSigned()),
              ServerLimits.DEFAULT)) {
        ProcessBuilder builder =
            new ProcessBuilder(
                "psql",
                "-Xw",
                "-h",
                "127.0.0.1",
                "-p",
                "" + server.port(),
                "-U",
                "admin",
                "-d",
                "freshet");
        builder.command().addAll(arguments);
        builder.environment().put("PGPASSWORD", "secret");
        Process psql = builder.redirectErrorStream(true).start();
        String printed = new String(psql.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(psql.waitFor()).as(printed).isZero();
        return printed;
      }
    }
  }

  @Test
  void sqlStopsAtTheFirstErrorAndNamesItsLine() throws IOException {
    String file =
        write(
            "a.sql",
            "\uFEFFCREATE TABLE t (a int);",
            "INSERT INTO t VALUES (1);",
            "SELECT a,",
            "  FROM t;",
            "INSERT INTO t VALUES (2);");
    assertThat(freshet("sql", "-f", file)).isEqualTo(1);
    assertThat(output).isEqualTo("CREATE TABLE\nINSERT 0 1\n");
    assertThat(errors).contains("a.sql:4: ");
    assertThat(freshet("sql", "-c", "BEGIN; DELETE FROM t")).isEqualTo(1);
    input = "7\n";
    assertThat(csv("COPY t FROM STDIN CSV; SELECT sum(a) FROM t")).isEqualTo("sum\n8\n");
  }

  @Test
  void wrongUsageIsExitCodeTwo() {
    assertThat(freshet("sql")).isEqualTo(2);
    assertThat(freshet("sql", "-c", "SELECT 1", "-f", "a.sql")).isEqualTo(2);
    assertThat(freshet("up", "--port", "70000")).isEqualTo(2);
    assertThat(freshet("refresh")).isEqualTo(2);
    assertThat(freshet("statsu")).isEqualTo(2);
    assertThat(freshet("up", "--help")).isZero();
    assertThat(output).contains("--once");
  }

  @Test
  void onlySqlAndUpCreateAWarehouse() {
    assertThat(freshet("status")).isEqualTo(1);
    assertThat(freshet("sql", "-f", folder.resolve("missing.sql").toString())).isEqualTo(1);
    assertThat(errors).contains("missing.sql: no such file");
    assertThat(folder.resolve(".freshet")).doesNotExist();
  }

  @Test
  void refreshGoesOnAfterAFailureAndTheOtherCommandsTellOfIt() {
    csv(
        "CREATE TABLE t (a int); INSERT INTO t VALUES (0);"
            + "CREATE DYNAMIC TABLE bad WITH (freshness = '1m') AS SELECT 1 / a AS b FROM t;"
            + "CREATE DYNAMIC TABLE good_one WITH (freshness = '1m') AS SELECT a FROM t");
    assertThat(freshet("refresh", "gone", "bad", "good-one")).isEqualTo(1);
    assertThat(errors).contains("\"bad\"", "division by zero");
    assertThat(succeed("status", "--csv"))
        .contains("bad,dynamic,0,1m,failing,,division by zero", "good_one,dynamic,1,1m,up to date");
    assertThat(succeed("refresh", "good_one")).isEqualTo("good_one: no change\n");
    assertThat(succeed("history", "good_one")).containsSubsequence("full", "no_change", "(2 rows)");
    assertThat(succeed("explain", "good_one")).contains("Scan");
    assertThat(freshet("explain", "t")).isEqualTo(1);
  }

  @Test
  void theRehearsalSucceedsAndLeavesNothing() {
    Path warehouse = folder.resolve("rehearsal");
    assertThat(capture(console -> Rehearsal.rehearse(warehouse, console, new Termination())))
        .as("%s", errors)
        .isZero();
    assertThat(output).contains("incremental");
    assertThat(warehouse).doesNotExist();
  }
}
