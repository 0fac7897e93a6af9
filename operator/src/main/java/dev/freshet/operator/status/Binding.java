package dev.freshet.operator.status;

import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Which Warehouse a resource goes to, or why there is none. */
public final class Binding {
  private final Warehouse warehouse;
  private final Finding obstacle;

  private Binding(Warehouse warehouse, Finding obstacle) {
    this.warehouse = warehouse;
    this.obstacle = obstacle;
  }

  /**
   * A resource stays where it was applied, even if a second Warehouse appears. It moves only when
   * its Warehouse is gone and its spec names another.
   */
  public static Binding resolve(WarehouseMember member, List<Warehouse> inNamespace) {
    Map<String, Warehouse> byName = new TreeMap<>();
    inNamespace.stream()
        .filter(warehouse -> !warehouse.isMarkedForDeletion())
        .forEach(warehouse -> byName.put(warehouse.name(), warehouse));
    Optional<String> bound = member.boundWarehouse();
    Optional<String> name = member.wantedWarehouse().or(() -> bound);
    if (bound.filter(byName::containsKey).isPresent() && !name.equals(bound)) {
      return new Binding(
          byName.get(bound.get()),
          Reason.INVALID_SPEC.because(
              "spec.warehouse: it is applied to " + bound.get() + ", and cannot move"));
    }
    if (name.isEmpty() && byName.size() > 1) {
      return new Binding(
          null,
          Reason.INVALID_SPEC.because(
              "spec.warehouse: name one of " + String.join(", ", byName.keySet())));
    }
    Optional<Warehouse> found =
        name.isPresent() ? name.map(byName::get) : byName.values().stream().findAny();
    String missing = "this namespace has no Warehouse" + name.map(text -> " " + text).orElse("");
    return found
        .map(warehouse -> new Binding(warehouse, null))
        .orElse(new Binding(null, Reason.WAREHOUSE_MISSING.because(missing)));
  }

  /** Where the resource's tables are or will be. Present whenever there is no obstacle. */
  public Optional<Warehouse> warehouse() {
    return Optional.ofNullable(warehouse);
  }

  /** Why the spec cannot be applied. */
  public Optional<Finding> obstacle() {
    return Optional.ofNullable(obstacle);
  }
}
