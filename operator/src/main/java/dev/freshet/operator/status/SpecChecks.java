package dev.freshet.operator.status;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableSpec;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.operator.model.WarehouseObjects;
import dev.freshet.schedule.Freshness;
import dev.freshet.schedule.InvalidDurationException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What the schemas cannot check: rules between fields, and what a cluster does not support. */
public final class SpecChecks {
  private SpecChecks() {}

  /** The neighbours are the namespace's Warehouses. */
  public static Optional<Finding> of(Warehouse warehouse, List<Warehouse> neighbours) {
    return problems(warehouse).or(() -> claimConflict(warehouse, neighbours));
  }

  public static Optional<Finding> of(TableResource<?, ?> table) {
    return problems(table)
        .or(
            () ->
                table instanceof DynamicTable
                    ? of(((DynamicTable) table).getSpec())
                    : Optional.empty());
  }

  public static Optional<Finding> ofAccount(WarehouseMember member, Warehouse warehouse) {
    return warehouse
        .forbiddenAccount(member)
        .map(
            account ->
                Reason.INVALID_SPEC.because(
                    String.format(
                        "spec.pod.serviceAccountName: Warehouse %s does not list %s in spec.allowedServiceAccounts",
                        warehouse.name(), account)));
  }

  private static Optional<Finding> of(DynamicTableSpec spec) {
    try {
      Freshness.parse(spec.freshness);
    } catch (InvalidDurationException e) {
      return Optional.of(Reason.INVALID_SPEC.because("spec.freshness: " + e.getMessage()));
    }
    if (spec.compute.equals("Spark")) {
      return Optional.of(
          Reason.UNSUPPORTED.because(
              "spec.compute: " + spec.compute + " is not supported; use Serverless or Local"));
    }
    return Optional.empty();
  }

  public static Optional<Finding> of(SyncJob job, Warehouse warehouse) {
    return ofSource(job, warehouse).or(() -> problems(job)).or(() -> ofAccount(job, warehouse));
  }

  /** Whether the Warehouse gives the job what its source needs. */
  public static Optional<Finding> ofSource(SyncJob job, Warehouse warehouse) {
    List<String> allowed =
        Objects.requireNonNullElse(warehouse.getSpec().allowedSecrets, List.of());
    Optional<String> forbidden = job.secretName().filter(name -> !allowed.contains(name));
    if (forbidden.isPresent()) {
      return Optional.of(
          Reason.INVALID_SPEC.because(
              "spec.source: Warehouse "
                  + warehouse.name()
                  + " does not list Secret "
                  + forbidden.get()
                  + " in spec.allowedSecrets"));
    }
    if (job.getSpec().source.files != null && warehouse.getSpec().imports == null) {
      return Optional.of(
          Reason.INVALID_SPEC.because(
              "spec.source.files: Warehouse "
                  + warehouse.name()
                  + " has no spec.import to read files from"));
    }
    return Optional.empty();
  }

  private static Optional<Finding> problems(FreshetResource<?, ?> resource) {
    return Optional.of(resource.problems())
        .filter(problems -> !problems.isEmpty())
        .map(problems -> Reason.INVALID_SPEC.because(String.join("; ", problems)));
  }

  /** Two Warehouses on one claim would each release the other's tables. */
  private static Optional<Finding> claimConflict(Warehouse warehouse, List<Warehouse> neighbours) {
    String claim = WarehouseObjects.claimName(warehouse);
    Optional<String> inUse = claimInUse(warehouse);
    if (inUse.isPresent()) {
      return inUse
          .filter(name -> !name.equals(claim))
          .map(
              name ->
                  Reason.INVALID_SPEC.because(
                      "spec.storage: the tables are in claim "
                          + name
                          + ", which cannot be exchanged"));
    }
    return neighbours.stream()
        .filter(other -> WarehouseObjects.claimName(other).equals(claim))
        .filter(
            other -> claimInUse(other).isPresent() || other.name().compareTo(warehouse.name()) < 0)
        .findFirst()
        .map(
            other ->
                Reason.NAME_TAKEN.because(
                    "claim " + claim + " belongs to Warehouse " + other.name()));
  }

  private static Optional<String> claimInUse(Warehouse warehouse) {
    return Optional.ofNullable(warehouse.getStatus()).map(status -> status.claimName);
  }
}
