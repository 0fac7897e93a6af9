package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ReportsTest extends CommandFixture {
  private void createDiamond() {
    csv(
        "CREATE TABLE t (n int);"
            + "CREATE DYNAMIC TABLE a WITH (freshness = '1m') AS SELECT n FROM t;"
            + "CREATE DYNAMIC TABLE \"b\"\"]\" WITH (freshness = 'downstream') AS SELECT n FROM t JOIN a USING (n);"
            + "REFRESH DYNAMIC TABLE a");
  }

  @Test
  void theGraphIsDrawnForATerminalAndAsMermaid() {
    createDiamond();
    assertThat(succeed("graph").lines())
        .containsExactly(
            "t",
            "├─ a  lag 0s, freshness 1m",
            "│  └─ b\"]  lag 0s, freshness Downstream, pending",
            "└─ b\"]  (see above)");
    assertThat(succeed("graph", "-o", "mermaid").lines())
        .startsWith(
            "flowchart LR",
            "  n0[\"a<br/>lag 0s, freshness 1m\"]",
            "  n1[\"b#34;#93;<br/>lag 0s, freshness Downstream, pending\"]")
        .endsWith("  n0 --> n1", "  n2 --> n0", "  n2 --> n1");
  }

  @Test
  void jsonKeepsNumbersBooleansAndNulls() throws IOException {
    createDiamond();
    ObjectMapper json = new ObjectMapper();
    assertThat(
            succeed(
                    "sql",
                    "-o",
                    "json",
                    "-c",
                    "SELECT 1.50 AS a, true AS b, 'NaN'::float8 AS c, NULL::int AS a")
                .replaceAll("\\s", ""))
        .isEqualTo("[{\"a\":1.50,\"b\":true,\"c\":\"NaN\",\"a_4\":null}]");
    assertThat(json.readTree(succeed("status", "-o", "json")).at("/0/status").asText())
        .isEqualTo("up to date");
    assertThat(json.readTree(succeed("history", "a", "-o", "json")).at("/0/rows_read").isNumber())
        .isTrue();
    assertThat(json.readTree(succeed("explain", "a", "-o", "json")).at("/0/line").asText())
        .isEqualTo("Refresh: incremental");
    assertThat(json.readTree(succeed("graph", "-o", "json")).at("/0/sources/0").asText())
        .isEqualTo("t");
  }

  @Test
  void bashCompletesCommands() throws IOException, InterruptedException {
    capture(console -> Main.run(console, new Termination(), "completion", "bash"));
    String script =
        write(
            "completion.bash",
            output,
            "COMP_LINE='freshet val' COMP_WORDS=(freshet val) COMP_CWORD=1",
            "_complete_freshet",
            "echo ${COMPREPLY[@]}");
    Process bash = new ProcessBuilder("bash", script).start();
    assertThat(new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .isEqualTo("validate\n");
    assertThat(bash.waitFor()).isZero();
  }
}
