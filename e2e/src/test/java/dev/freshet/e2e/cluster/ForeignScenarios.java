package dev.freshet.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.support.Sql;
import dev.freshet.e2e.sync.SourceServers;
import java.sql.Connection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Servers that a Warehouse declares, read by refresh pods. */
@ExtendWith(SourceServers.class)
abstract class ForeignScenarios {
  @Test
  void podsFollowAFolderAndLookUpADatabaseWithRetries(Cluster cluster, PostgresServer server)
      throws Exception {
    Namespace space = cluster.createNamespace("foreign");
    space.kubectl(
        "create",
        "secret",
        "generic",
        "crm",
        "--from-literal=username=postgres",
        "--from-literal=password=" + server.password());
    putFile(cluster, space, "id,customer\n1,1\n2,2\n");
    space.applyWarehouse(
        "import: {configMap: {name: files}}, foreignServers: [{name: disk, type: Files, path: '.'},"
            + " {name: crm, type: Jdbc, secretRef: {name: crm}, url: 'jdbc:postgresql://127.0.0.1:"
            + server.endpoint().port()
            + "/postgres'}]");
    space.awaitReady("warehouse/main");
    space.sql(
        "CREATE FOREIGN TABLE orders (id int, customer int) SERVER disk OPTIONS (folder 'orders.csv', format 'csv');"
            + "CREATE FOREIGN TABLE tiers (id int, tier text) SERVER crm;"
            + "CREATE FOREIGN TABLE outside (id int) SERVER disk OPTIONS (folder '..', format 'csv')");
    try (Connection postgres = server.connect()) {
      Sql.execute(postgres, "CREATE TABLE tiers AS SELECT 1 AS id, 'gold' AS tier");
      space.applyTable(
          "tiered",
          "SELECT /*+ ASYNC_LOOKUP_MISS_RETRY('table'='t', 'delay'='2s', 'max-attempts'='1000') */ o.id, tier"
              + " FROM orders o JOIN tiers FOR SYSTEM_TIME AS OF PROCTIME() t ON t.id = o.customer",
          "freshness: 2s");
      space.applyTable("escape", "SELECT id FROM outside", "");
      space.awaitValue(
          "dt/tiered",
          "{.status.rowCount} {.status.rowsWaiting} {.status.compute}",
          "1 1 Serverless");
      Sql.execute(postgres, "INSERT INTO tiers VALUES (2, 'tin')");
      space.awaitValue("dt/tiered", "{.status.rowCount} {.status.rowsWaiting}", "2 0");
      assertThat(space.await("dt/escape", "Stalled=True/RefreshFailed"))
          .contains("outside the import folder");

      putFile(cluster, space, "id,customer\n3,2\n");
      space.awaitSql("SELECT * FROM tiered", "3|tin");
      putFile(cluster, space, "id,client\n3,2\n");
      assertThat(space.await("dt/tiered", "Stalled=True/RefreshFailed"))
          .contains("orders.csv", "\"customer\"");
      assertThat(space.sql("SELECT * FROM tiered")).isEqualTo("3|tin");
      assertThat(space.kubectl("get", "freshet,jobs,pods", "-o", "yaml"))
          .doesNotContain(server.password());
    }
    space.delete();
  }

  private static void putFile(Cluster cluster, Namespace space, String text) {
    String configMap =
        space.kubectl(
            "create",
            "configmap",
            "files",
            "--from-literal=orders.csv=" + text,
            "--dry-run=client",
            "-o",
            "yaml");
    cluster.kubectl(configMap, "-n", "foreign", "apply", "-f", "-");
  }
}
