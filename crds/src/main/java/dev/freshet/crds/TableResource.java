package dev.freshet.crds;

import java.util.Optional;

/** A resource that manages one table, which is computed by a query and refreshed by Jobs. */
public abstract class TableResource<S extends TableSpec, T extends TableResourceStatus>
    extends FreshetResource<S, T> implements WarehouseMember {
  /** Each new value of this annotation asks for one refresh. */
  public static final String REFRESH_ANNOTATION = GROUP + "/refresh";

  /** Each new value of this annotation has the table computed again from nothing. */
  public static final String REBUILD_ANNOTATION = GROUP + "/rebuild";

  private static final long serialVersionUID = 1L;

  /** The table's name in SQL: the one that the resource's own gives, unless the spec has one. */
  public final String tableName() {
    String written = spec.tableName != null ? spec.tableName : name().replace('-', '_');
    return written.replaceFirst("^public\\.(?=[^.]+$)", "");
  }

  public final String query() {
    return spec.query;
  }

  public final String deletionPolicy() {
    return spec.deletionPolicy;
  }

  @Override
  public final Optional<String> wantedWarehouse() {
    return Optional.ofNullable(spec.warehouse);
  }

  @Override
  public final Optional<PodSettings> podSettings() {
    return Optional.ofNullable(spec.pod);
  }

  /** The value of the refresh annotation, unless it has been handled. */
  public final Optional<String> pendingRefresh() {
    return annotation(REFRESH_ANNOTATION)
        .filter(token -> status == null || !token.equals(status.lastHandledRefresh));
  }

  @Override
  public final Optional<String> boundWarehouse() {
    return Optional.ofNullable(status).map(observed -> observed.warehouse);
  }
}
