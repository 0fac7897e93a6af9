package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The life of a warehouse, with what depends on it arriving first and leaving last. */
@ExtendWith(Cluster.Shared.class)
class WarehouseTest {
  private static final String IMPORT = "import: {configMap: {name: files}}";

  @Test
  void dataOutlivesItsWarehouseAndNothingBlocksItsNamespace(Cluster cluster) {
    Namespace space = cluster.createNamespace("warehouse");
    space.applyTable("total", "SELECT sum(n) AS n FROM numbers", "freshness: 1s");
    space.apply(
        "SyncJob",
        "numbers",
        "source: {files: {path: .}}, tables: [{target: numbers, columns: [{name: 'n', type: int}]}]");
    space.await("dt/total", "Reconciling=True/WarehouseMissing");

    space.kubectl("create", "configmap", "files", "--from-literal=1.csv=n\nseven\n");
    space.applyWarehouse(IMPORT);
    assertThat(space.await("syncjob/numbers", "Stalled=True/SyncFailed"))
        .contains("1.csv", "seven");
    space.await("dt/total", "Reconciling=True/WaitingForSync");
    space.kubectl("patch", "configmap/files", "-p", "{\"data\": {\"1.csv\": \"n\\n7\\n\"}}");
    space.awaitReady("dt/total");
    assertThat(space.sql("SELECT n FROM total")).isEqualTo("7");

    space.kubectl("delete", "warehouse/main");
    eventually(() -> assertThat(space.names("deployments")).isEmpty());
    assertThat(space.names("persistentvolumeclaims")).containsExactly("main-data");
    space.kubectl("patch", "configmap/files", "-p", "{\"data\": {\"2.csv\": \"n\\n3\\n\"}}");
    space.applyWarehouse(IMPORT);
    eventually(() -> assertThat(space.sql("SELECT n FROM total")).isEqualTo("10"));

    cluster.stopOperator();
    try {
      cluster.kubectl("", "delete", "namespace", "warehouse", "--timeout=2m");
    } finally {
      cluster.startOperator();
    }
  }
}
