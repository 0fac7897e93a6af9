package dev.freshet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class DeclaredAccessTest extends CommandFixture {
  private static final String HEAD = "apiVersion: freshet.dev/v1alpha1";

  @Test
  void upAppliesUsersSchemasOwnersAndGrants() throws IOException {
    write(
        "tables.sql",
        "CREATE TABLE mart.sales AS SELECT 5 AS amount; GRANT SELECT ON mart.sales TO etl;");
    write(
        "resources.yaml",
        HEAD,
        "kind: Warehouse",
        "metadata: {name: main}",
        "spec:",
        "  storage: {volumeClaimTemplate: {size: 1Gi}}",
        "  users: [{name: grafana, passwordSecretRef: {name: login}, memberOf: [readers]}, {name: readers}, {name: etl}]",
        "  schemas: [{name: mart, owner: etl}]",
        "---",
        HEAD,
        "kind: DynamicTable",
        "metadata: {name: total}",
        "spec:",
        "  query: SELECT sum(amount) AS amount FROM mart.sales",
        "  freshness: 1m",
        "  owner: etl",
        "  grants: [{to: readers, privileges: [Select]}]");
    assertThat(freshet("up", "--once", folder.toString())).isEqualTo(1);
    assertThat(errors).contains("resources.yaml:6", "Secret login");

    write(
        "secret.yaml",
        "apiVersion: v1",
        "kind: Secret",
        "metadata: {name: login}",
        "stringData: {password: dashboard}");
    succeed("up", "--once", folder.toString());
    assertThat(
            csv(
                "SET SESSION AUTHORIZATION grafana; SELECT amount, tableowner FROM total, pg_tables"))
        .isEqualTo("amount,tableowner\n5,etl\n");
    assertThat(csv("SELECT usename FROM pg_user ORDER BY 1"))
        .isEqualTo("usename\nadmin\ngrafana\n");
  }
}
