package dev.freshet.operator.link;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.TableResource;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.schedule.TableState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The resources that are, or may yet be, applied to one warehouse, as they were at one moment. */
final class Members {
  private final Warehouse warehouse;
  private final Map<String, FreshetResource<?, ?>> byReference = new LinkedHashMap<>();

  /** The Warehouse is among them. */
  Members(ClusterCache cache, Warehouse warehouse) {
    this.warehouse = warehouse;
    for (FreshetResource<?, ?> resource : cache.resourcesIn(warehouse.namespace())) {
      if (resource instanceof WarehouseMember
          ? mayBelongHere((WarehouseMember) resource)
          : resource.reference().equals(warehouse.reference())) {
        byReference.put(resource.reference(), resource);
      }
    }
  }

  Collection<FreshetResource<?, ?>> all() {
    return byReference.values();
  }

  /** Null if there is none. */
  FreshetResource<?, ?> get(String reference) {
    return byReference.get(reference);
  }

  List<TableResource<?, ?>> tables() {
    return all().stream()
        .filter(TableResource.class::isInstance)
        .map(resource -> (TableResource<?, ?>) resource)
        .collect(Collectors.toList());
  }

  List<SyncJob> syncJobs() {
    return all().stream()
        .filter(SyncJob.class::isInstance)
        .map(SyncJob.class::cast)
        .collect(Collectors.toList());
  }

  /** The UIDs of everything that may own one of the warehouse's Jobs. */
  Set<String> ownerUids() {
    return all().stream().map(owner -> owner.getMetadata().getUid()).collect(Collectors.toSet());
  }

  /** Those whose status may have changed between two observations. */
  List<FreshetResource<?, ?>> affected(Pipeline before, Pipeline after) {
    List<FreshetResource<?, ?>> affected = new ArrayList<>();
    Set<String> changed = after.changedSince(before);
    boolean redefined = !after.catalog().hasSameDefinitions(before.catalog());
    for (TableResource<?, ?> table : tables()) {
      // One that is being deleted may be waiting for a dependant to go.
      if (redefined && table.isMarkedForDeletion()
          || after.catalog().tableOf(table).stream()
              .flatMap(row -> after.graph().chain(row.name()).stream())
              .map(TableState::name)
              .anyMatch(changed::contains)) {
        affected.add(table);
      }
    }
    for (SyncJob job : syncJobs()) {
      if (!after.catalog().syncJob(job.name()).equals(before.catalog().syncJob(job.name()))) {
        affected.add(job);
      }
    }
    return affected;
  }

  /** One that is moving here counts before its status says so: its table must not be released. */
  private boolean mayBelongHere(WarehouseMember member) {
    Optional<String> here = Optional.of(warehouse.name());
    return member.wantedWarehouse().equals(here)
        || member.boundWarehouse().equals(here)
        || member.wantedWarehouse().isEmpty() && member.boundWarehouse().isEmpty();
  }
}
