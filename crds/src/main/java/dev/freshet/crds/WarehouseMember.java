package dev.freshet.crds;

import java.util.Optional;

/** A resource that is applied to a Warehouse of its namespace. */
public interface WarehouseMember {
  /** The Warehouse that the spec names; empty means the namespace's only one. */
  Optional<String> wantedWarehouse();

  /** The Warehouse that it has been applied to, if any. */
  Optional<String> boundWarehouse();

  /** What its pods have in place of the Warehouse's settings. */
  Optional<PodSettings> podSettings();
}
