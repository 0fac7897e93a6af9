package dev.freshet.e2e.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.CdcExample;
import dev.freshet.e2e.support.Commands;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import org.junit.jupiter.api.Test;

/** The example, through the launcher, with a real kill in the middle of its snapshot. */
class CdcExampleTest extends JobTestBase {
  private static final String REVENUE =
      "SELECT c.region, count(*), sum(o.amount) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY c.region";

  @Test
  void previewsSurvivesAKillAndFollowsTheSource(PostgresServer server) throws Exception {
    Path pipeline =
        Files.writeString(folder.resolve("pipeline.yaml"), CdcExample.setUp(server, name));
    Path warehouse = folder.resolve("warehouse");
    try (Connection source = server.connect(name)) {
      assertThat(
              Commands.run(
                  Commands.freshet(
                      "preview",
                      "shop",
                      pipeline,
                      "--warehouse",
                      warehouse,
                      "--csv",
                      "--limit",
                      1)))
          .contains("id,name,region\n1,Corner Books,north\n", "\n1,1,19.90,paid,")
          .doesNotContain("Harbour");
      assertThat(Sql.rows(source, "SELECT pubname FROM pg_publication")).isEmpty();

      Sql.execute(
          source,
          "INSERT INTO orders (customer_id, amount) SELECT 1, 1 FROM generate_series(1, 100000)");
      Process first = up(pipeline, warehouse);
      try {
        eventually(
            () ->
                assertThat(
                        Sql.rows(
                                    source,
                                    "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'SELECT \"id\", \"customer_id\"%' AND datname = current_database()")
                                .size()
                            + rows("SELECT 1 FROM system.tables").size())
                    .isPositive());
      } finally {
        first.destroyForcibly().waitFor();
      }

      Process second = up(pipeline, warehouse);
      try {
        eventually(
            () ->
                assertThat(freshet.bag("SELECT * FROM revenue_by_region"))
                    .isEqualTo(Sql.bag(source, REVENUE)));
        Sql.execute(
            source,
            "UPDATE customers SET region = 'west' WHERE id = 2; DELETE FROM orders WHERE id = 1");
        eventually(
            () ->
                assertThat(freshet.bag("SELECT * FROM revenue_by_region"))
                    .isEqualTo(Sql.bag(source, REVENUE)));
        second.destroy();
        assertThat(second.waitFor()).isZero();
      } finally {
        second.destroyForcibly();
      }
    }
    assertThat(Commands.run(Commands.freshet("status", "--warehouse", warehouse)))
        .contains("pg_drop_replication_slot");
    assertThat(Commands.run(Commands.freshet("preview", "customers", "--warehouse", warehouse)))
        .contains("west");
    assertThat(Files.readString(folder.resolve("log")) + freshet.warehouse().latest().properties())
        .doesNotContain(server.password());
  }

  private Process up(Path pipeline, Path warehouse) throws IOException {
    return new ProcessBuilder(
            Commands.freshet("up", pipeline, "--warehouse", warehouse, "--port", 0))
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
        .start();
  }
}
