package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The life of a warehouse, with what depends on it arriving first and leaving last. */
abstract class WarehouseScenarios {
  private static final String IMPORT = "import: {configMap: {name: files}}";
  private static final String USERS =
      "users: [{name: grafana, passwordSecretRef: {name: login}}], schemas: [{name: mart}], clients: {maxQueryTime: 90s}";

  @Test
  void dataOutlivesItsWarehouseAndLagIncludesTheSync(Cluster cluster) throws IOException {
    Namespace space = cluster.createNamespace("warehouse");
    space.applyTable(
        "total",
        "SELECT sum(n) AS n FROM numbers",
        "freshness: 1s, grants: [{to: grafana, privileges: [Select]}]");
    space.apply(
        "SyncJob",
        "numbers",
        "source: {files: {path: .}}, tables: [{target: numbers, columns: [{name: 'n', type: int}]}]");
    space.await("dt/total", "Reconciling=True/WarehouseMissing");

    space.kubectl("create", "configmap", "files", "--from-literal=1.csv=n\nseven\n");
    cluster.kubectl(
        "",
        "-n",
        "default",
        "create",
        "secret",
        "generic",
        "login",
        "--from-literal=password=elsewhere");
    space.applyWarehouse(IMPORT + ", " + USERS);
    assertThat(space.await("warehouse/main", "Reconciling=True/SecretMissing"))
        .contains("Secret login");
    space.kubectl("create", "secret", "generic", "login", "--from-literal=password=dashboard");
    space.awaitReady("warehouse/main");
    assertThat(space.await("syncjob/numbers", "Stalled=True/SyncFailed"))
        .contains("1.csv", "seven");
    assertThat(space.argoHealth("syncjob/numbers")).isEqualTo("Degraded");
    assertThat(space.argoHealth("warehouse/main")).isEqualTo("Healthy");
    space.await("dt/total", "Reconciling=True/WaitingForSync");
    space.kubectl("patch", "configmap/files", "-p", "{\"data\": {\"1.csv\": \"n\\n7\\n\"}}");
    space.awaitReady("dt/total");
    assertThat(
            space.sqlAs(
                "user=grafana password=dashboard sslmode=require",
                "SELECT n, has_table_privilege('numbers', 'select'), current_setting('statement_timeout') FROM total"))
        .isEqualTo("7|f|90s");

    assertThatThrownBy(() -> space.sql("COPY numbers FROM '../warehouse/warehouse.json'"))
        .hasMessageContaining("import");
    space.apply(
        "SyncJob",
        "unlisted",
        "source: {kafka: {bootstrapServers: '127.0.0.1:9', format: Json, secretRef: {name: main-admin}}}, tables: [{source: t, target: t}]");
    assertThat(space.await("syncjob/unlisted", "Stalled=True/InvalidSpec"))
        .contains("allowedSecrets");
    space.kubectl("delete", "syncjob/unlisted");

    space.kubectl("delete", "warehouse/main");
    eventually(() -> assertThat(space.names("deployments")).isEmpty());
    assertThat(space.names("persistentvolumeclaims")).containsExactly("main-data");
    space.kubectl("patch", "configmap/files", "-p", "{\"data\": {\"2.csv\": \"n\\n3\\n\"}}");
    space.applyWarehouse(IMPORT + ", " + USERS);
    eventually(() -> assertThat(space.sql("SELECT n FROM total")).isEqualTo("10"));

    space.kubectl("annotate", "syncjob/numbers", "freshet.dev/paused=true");
    space.await("syncjob/numbers", "Ready=False/Suspended");
    assertThat(space.argoHealth("syncjob/numbers")).isEqualTo("Suspended");
    assertThat(space.await("dt/total", "Fresh=False/SyncBehind")).contains("SyncJob numbers");
    space.kubectl("annotate", "syncjob/numbers", "freshet.dev/paused-");
    space.await("dt/total", "Fresh=True/WithinFreshness");
    assertThat(space.argoHealth("syncjob/numbers")).isEqualTo("Healthy");
    space.delete();
  }
}
