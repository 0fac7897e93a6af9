package dev.freshet.operator.model;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import java.util.TreeMap;

/**
 * The labels of the operator's objects. None is copied from a resource: an object that carried a
 * GitOps tool's tracking label would be pruned by that tool.
 */
public final class Labels {
  public static final Map<String, String> MANAGED =
      Map.of("app.kubernetes.io/managed-by", "freshet");
  public static final String COMPONENT = "app.kubernetes.io/component";
  public static final String REFRESH_COMPONENT = "refresh";

  private Labels() {}

  /** Those of everything that belongs to the warehouse. */
  public static Map<String, String> warehouse(Warehouse warehouse) {
    return with(MANAGED, FreshetResource.GROUP + "/warehouse", Names.of(warehouse.name(), ""));
  }

  public static Map<String, String> server(Warehouse warehouse) {
    return with(warehouse(warehouse), COMPONENT, "server");
  }

  public static Map<String, String> refresh(Warehouse warehouse) {
    return with(warehouse(warehouse), COMPONENT, REFRESH_COMPONENT);
  }

  /** Without the warehouse, since a Deployment's selector can never change. */
  public static Map<String, String> sync(SyncJob job) {
    return with(
        with(MANAGED, COMPONENT, "sync"),
        FreshetResource.GROUP + "/sync-job",
        Names.of(job.name(), ""));
  }

  public static boolean areOn(HasMetadata object, Map<String, String> labels) {
    Map<String, String> present = object.getMetadata().getLabels();
    return present != null && present.entrySet().containsAll(labels.entrySet());
  }

  private static Map<String, String> with(Map<String, String> labels, String key, String value) {
    Map<String, String> more = new TreeMap<>(labels);
    more.put(key, value);
    return more;
  }
}
