package dev.freshet.crds;

/** The observed state of a {@link Warehouse}. */
public final class WarehouseStatus extends ResourceStatus {
  public String endpoint;
  public String adminSecret;
  public String claimName;
}
