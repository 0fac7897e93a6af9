package dev.freshet.operator;

import com.fasterxml.jackson.databind.JsonNode;
import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.manifest.Manifests;
import dev.freshet.operator.model.PodTemplates;
import io.fabric8.kubernetes.client.utils.Serialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;

/** Resources and rows for the tests of the pure decisions. */
public final class Fixtures {
  public static final Instant NOW = Instant.parse("2021-06-01T12:00:00Z");
  public static final String IMAGE = "freshet:1";

  private Fixtures() {}

  public static Warehouse warehouse(String name, String moreSpec) {
    return (Warehouse)
        resource("Warehouse", name, "storage: {volumeClaimTemplate: {size: 1Gi}}, " + moreSpec);
  }

  public static DynamicTable table(String name, String moreSpec) {
    return (DynamicTable) resource("DynamicTable", name, "query: q, " + moreSpec);
  }

  public static SyncJob syncJob(String name) {
    return (SyncJob) resource("SyncJob", name, "source: {files: {path: d}}, tables: [{target: t}]");
  }

  public static PodTemplates pods(Warehouse warehouse) {
    return new PodTemplates(warehouse, IMAGE, PodTemplates.Placement.ONE_NODE);
  }

  /** Parses YAML into one of the client's classes. */
  public static <T> T parse(String yaml, Class<T> type) {
    try {
      return Serialization.yamlMapper().readValue(yaml, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static FreshetResource<?, ?> resource(String kind, String name, String spec) {
    String yaml =
        String.format(
            "{apiVersion: freshet.dev/v1alpha1, kind: %s, metadata: {name: '%s'}, spec: {%s}}",
            kind, name, spec);
    FreshetResource<?, ?> resource = Manifests.read(parse(yaml, JsonNode.class)).orElseThrow();
    resource.getMetadata().setNamespace("shop");
    resource.getMetadata().setUid("uid-" + resource.reference());
    resource.getMetadata().setGeneration(1L);
    return resource;
  }
}
