package dev.freshet.crds;

import io.fabric8.kubernetes.client.utils.Serialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;

/** A table that is kept equal to the result of a query, within a freshness. */
@Group(FreshetResource.GROUP)
@Version(FreshetResource.VERSION)
public final class DynamicTable extends TableResource<DynamicTableSpec, DynamicTableStatus> {

  private static final long serialVersionUID = 1L;

  /** The partitioning as the warehouse takes it: an object, which is empty if there is none. */
  public String partitioningJson() {
    return spec.partitioning == null ? "{}" : Serialization.asJson(spec.partitioning);
  }

  /** The query and the freshness are checked by the warehouse, which knows their grammar. */
  @Override
  public List<String> problems() {

    return PodSettings.problems(spec.pod);
  }
}
