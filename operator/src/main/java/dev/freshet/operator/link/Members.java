package dev.freshet.operator.link;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.SyncJob;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.operator.cluster.ClusterCache;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.schedule.TableState;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The resources that are, or may yet be, applied to one warehouse. */
final class Members {
  private final ClusterCache cache;
  private final Warehouse warehouse;
  private final Consumer<FreshetResource<?, ?>> wake;

  Members(ClusterCache cache, Warehouse warehouse, Consumer<FreshetResource<?, ?>> wake) {
    this.cache = cache;
    this.warehouse = warehouse;
    this.wake = wake;
  }

  List<DynamicTable> tables() {
    return ofKind(DynamicTable.class);
  }

  Set<String> references() {
    return all().map(FreshetResource::reference).collect(Collectors.toSet());
  }

  /** The UIDs of everything that may own one of the warehouse's Jobs. */
  Set<String> ownerUids() {
    return Stream.<HasMetadata>concat(Stream.of(warehouse), tables().stream())
        .map(owner -> owner.getMetadata().getUid())
        .collect(Collectors.toSet());
  }

  void wakeAll() {
    wake.accept(warehouse);
    all().forEach(wake);
  }

  /** A changed definition may be what any resource that is not Ready has been waiting for. */
  void wakeAffected(Pipeline before, Pipeline after) {
    if (!after.catalog().hasSameDefinitions(before.catalog())) {
      all().filter(member -> !member.isReady()).forEach(wake);
    }
    Set<String> changed = after.changedSince(before);
    for (DynamicTable table : tables()) {
      boolean affected =
          after.catalog().tableOf(table).stream()
              .flatMap(row -> after.graph().chain(row.name()).stream())
              .map(TableState::name)
              .anyMatch(changed::contains);
      if (affected) {
        wake.accept(table);
      }
    }
    for (SyncJob job : ofKind(SyncJob.class)) {
      if (!after.catalog().syncJob(job.name()).equals(before.catalog().syncJob(job.name()))) {
        wake.accept(job);
      }
    }
  }

  private Stream<FreshetResource<?, ?>> all() {
    return Stream.concat(tables().stream(), ofKind(SyncJob.class).stream());
  }

  private <R extends HasMetadata & WarehouseMember> List<R> ofKind(Class<R> type) {
    List<R> resources = cache.inNamespace(type, warehouse.namespace());
    resources.removeIf(resource -> !mayBelongHere(resource));
    return resources;
  }

  /** One that is moving here counts before its status says so: its table must not be released. */
  private boolean mayBelongHere(WarehouseMember member) {
    Optional<String> here = Optional.of(warehouse.name());
    return member.wantedWarehouse().equals(here)
        || member.boundWarehouse().equals(here)
        || member.wantedWarehouse().isEmpty() && member.boundWarehouse().isEmpty();
  }
}
