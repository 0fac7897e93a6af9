package dev.freshet.crds.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestsTest {
  private static Optional<FreshetResource<?, ?>> read(String yaml) throws IOException {
    return Manifests.read(Serialization.yamlMapper().readTree(yaml));
  }

  private static FreshetResource<?, ?> read(String kind, String spec) throws IOException {
    String head = "{apiVersion: freshet.dev/v1alpha1, metadata: {name: daily-revenue}, kind: ";
    return read(head + kind + ", spec: " + spec + "}").orElseThrow();
  }

  @Test
  void fillsInDefaults() throws IOException {
    DynamicTable table = (DynamicTable) read("DynamicTable", "{query: SELECT 1, freshness: null}");
    assertThat(table.reference()).isEqualTo("DynamicTable/daily-revenue");
    assertThat(table.tableName()).isEqualTo("daily_revenue");
    assertThat(table.getSpec().freshness).isEqualTo("1m");
    assertThat(table.getSpec().deletionPolicy).isEqualTo("Retain");

    Warehouse warehouse =
        (Warehouse) read("Warehouse", "{storage: {volumeClaimTemplate: {size: 1Gi}}}");
    assertThat(warehouse.getSpec().serverless.maxPods).isEqualTo(10);
    assertThat(warehouse.getSpec().storage.volumeClaimTemplate.accessMode)
        .isEqualTo("ReadWriteOnce");
  }

  @Test
  void givesASyncJobsSpecWithoutItsWarehouse() throws IOException {
    SyncJob job =
        (SyncJob)
            read("SyncJob", "{tables: [{target: t}], warehouse: w, source: {files: {path: d}}}");
    JsonNode json = Serialization.jsonMapper().readTree(job.specJson());
    assertThat(json.has("warehouse")).isFalse();
    assertThat(json.at("/source/files/format").asText()).isEqualTo("Csv");
    assertThat(json.get("tables")).hasToString("[{\"target\":\"t\"}]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{apiVersion: v1, kind: ConfigMap}", "{resources: [a.yaml]}", "text", ""})
  void skipsOtherDocuments(String yaml) throws IOException {
    assertThat(read(yaml)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DynamicTable | {} | spec.query: required",
        "DynamicTable | {query: q, freshnes: 1m} | spec.freshnes: unknown or unsupported field",
        "DynamicTable | {query: q, freshness: 30} | spec.freshness: expected string, found number",
        "DynamicTable | {query: q, refreshMode: auto} | \"auto\" is not one of Auto, Incremental, Full",
        "Table | {} | kind: expected one of DynamicTable, LogicalTable, SyncJob, Warehouse",
        "SyncJob | {source: {}, tables: [{target: t}]} | spec.source: expected exactly one of",
        "SyncJob | {source: {files: {path: d}}, tables: []} | spec.tables: expected at least 1",
        "SyncJob | {source: {files: {path: d}}, tables: [{}]} | spec.tables[0].target: required",
        "SyncJob | {source: {files: {path: a/../..}}, tables: [{target: t}]} | must be relative",
        "SyncJob | {source: {files: {path: /etc}}, tables: [{target: t}]} | must be relative",
        "Warehouse | {storage: {}} | spec.storage: give exactly one",
        "Warehouse | {storage: {volumeClaimTemplate: {size: big}}} | \"big\" does not match",
        "Warehouse | {storage: {}, import: {}} | spec.import: give exactly one",
        "Warehouse | {storage: {}, timeZone: Mars} | \"Mars\" is not a time zone",
        "Warehouse | {storage: {}, serverless: {maxPods: 99999999999999999999}} | at most 1000",
      })
  void namesTheFieldAtFault(String kind, String spec, String problem) {
    assertThatThrownBy(() -> read(kind, spec))
        .isInstanceOf(InvalidManifestException.class)
        .hasMessageStartingWith(kind + "/daily-revenue: ")
        .hasMessageContaining(problem);
  }

  @Test
  void checksTheHead() {
    assertThatThrownBy(() -> read("{kind: DynamicTable, metadata: {name: A_b}, spec: {query: q}}"))
        .hasMessageContaining("apiVersion: expected freshet.dev/v1alpha1")
        .hasMessageContaining("metadata.name: expected");
  }
}
