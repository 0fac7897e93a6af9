package dev.freshet.crds;

import io.fabric8.kubernetes.client.utils.Serialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;
import java.util.Optional;

/** A table that is kept equal to the result of a query, within a freshness. */
@Group(FreshetResource.GROUP)
@Version(FreshetResource.VERSION)
public final class DynamicTable extends TableResource<DynamicTableSpec, DynamicTableStatus> {

  private static final long serialVersionUID = 1L;

  @Override
  public String tableName() {
    return tableNameOr(spec.tableName);
  }

  /** The partitioning as the warehouse takes it: an object, which is empty if there is none. */
  public String partitioningJson() {
    return spec.partitioning == null ? "{}" : Serialization.asJson(spec.partitioning);
  }

  @Override
  public String query() {
    return spec.query;
  }

  @Override
  public String deletionPolicy() {
    return spec.deletionPolicy;
  }

  @Override
  public Optional<String> wantedWarehouse() {
    return Optional.ofNullable(spec.warehouse);
  }

  @Override
  public Optional<PodSettings> podSettings() {
    return Optional.ofNullable(spec.pod);
  }

  /** The query and the freshness are checked by the warehouse, which knows their grammar. */
  @Override
  public List<String> problems() {

    return PodSettings.problems(spec.pod);
  }
}
