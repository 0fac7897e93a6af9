package dev.freshet.crds;

import io.fabric8.kubernetes.client.utils.Serialization;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;
import java.util.Optional;

/** A table that is kept equal to the result of a query, within a freshness. */
@Group(FreshetResource.GROUP)
@Version(FreshetResource.VERSION)
public final class DynamicTable extends FreshetResource<DynamicTableSpec, DynamicTableStatus>
    implements WarehouseMember {
  /** Each new value of this annotation asks for one refresh. */
  public static final String REFRESH_ANNOTATION = GROUP + "/refresh";

  private static final long serialVersionUID = 1L;

  /** The table's name as the warehouse shows it: after its schema, unless that is the default. */
  public String tableName() {
    String written = spec.tableName != null ? spec.tableName : name().replace('-', '_');
    return written.replaceFirst("^public\\.(?=[^.]+$)", "");
  }

  /** The partitioning as the warehouse takes it: an object, which is empty if there is none. */
  public String partitioningJson() {
    return spec.partitioning == null ? "{}" : Serialization.asJson(spec.partitioning);
  }

  /** The value of the refresh annotation, unless it has been handled. */
  public Optional<String> pendingRefresh() {
    return Optional.ofNullable(getMetadata().getAnnotations())
        .map(annotations -> annotations.get(REFRESH_ANNOTATION))
        .filter(token -> status == null || !token.equals(status.lastHandledRefresh));
  }

  @Override
  public Optional<String> wantedWarehouse() {
    return Optional.ofNullable(spec.warehouse);
  }

  @Override
  public Optional<String> boundWarehouse() {
    return Optional.ofNullable(status).map(observed -> observed.warehouse);
  }

  /** The query and the freshness are checked by the warehouse, which knows their grammar. */
  @Override
  public List<String> problems() {

    return List.of();
  }
}
