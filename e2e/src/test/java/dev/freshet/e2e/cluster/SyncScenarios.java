package dev.freshet.e2e.cluster;

import static dev.freshet.e2e.cluster.Namespace.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.freshet.e2e.support.CdcExample;
import dev.freshet.e2e.support.PostgresServer;
import dev.freshet.e2e.sync.SourceServers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A job that needs a Secret, as a pod. */
@ExtendWith(SourceServers.class)
abstract class SyncScenarios {
  @Test
  void usesOnlyAnAllowedSecretAndResnapshotsOnAnAnnotation(Cluster cluster, PostgresServer server)
      throws Exception {
    Namespace namespace = cluster.createNamespace("cdc");
    String pipeline = CdcExample.setUp(server, "in_cluster");
    String withoutTable = pipeline.substring(0, pipeline.lastIndexOf("---"));
    cluster.kubectl(
        withoutTable.replace("[shop-database]", "[other]"), "-n", "cdc", "apply", "-f", "-");
    assertThat(namespace.await("syncjob/shop", "Stalled=True/InvalidSpec"))
        .contains("allowedSecrets");

    cluster.kubectl(withoutTable, "-n", "cdc", "apply", "-f", "-");
    namespace.awaitReady("syncjob/shop");
    assertThat(
            namespace.get(
                "syncjob/shop",
                "{.status.rowsWritten} {.status.lag} {.status.position} {.status.leftAtSource}"))
        .matches("5 0s \\w+/\\w+ .*pg_drop_replication_slot.*");
    assertThat(namespace.kubectl("get", "syncjob,pods", "-o", "yaml"))
        .doesNotContain(server.password());

    namespace.sql("DELETE FROM orders");
    namespace.kubectl("annotate", "syncjob/shop", "freshet.dev/resnapshot=1");
    eventually(() -> assertThat(namespace.sql("SELECT count(*) FROM orders")).isEqualTo("3"));
    namespace.delete();
  }
}
