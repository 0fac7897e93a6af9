package dev.freshet.operator.reconcile;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.crds.Warehouse;
import dev.freshet.crds.WarehouseMember;
import dev.freshet.operator.catalog.SqlFailure;
import dev.freshet.operator.link.WarehouseLink;
import dev.freshet.operator.status.Binding;
import dev.freshet.operator.status.Finding;
import dev.freshet.operator.status.Reason;
import dev.freshet.operator.status.Refusals;
import java.time.Instant;
import java.util.Optional;

/** What the kinds that are applied to a warehouse share: finding it, and talking to it. */
abstract class MemberReconciler<
        R extends FreshetResource<?, S> & WarehouseMember, S extends ResourceStatus>
    extends Reconciler<R, S> {

  /** Work that needs the warehouse to answer. */
  interface Conversation {
    Outcome with(WarehouseLink link) throws SqlFailure;
  }

  MemberReconciler(Surroundings surroundings, Class<R> type, Class<S> statusType) {
    super(surroundings, type, statusType);
  }

  final Binding bind(R resource) {
    return Binding.resolve(
        resource, surroundings.cache.inNamespace(Warehouse.class, resource.namespace()));
  }

  final Outcome talkTo(R resource, Binding binding, Instant now, Conversation conversation) {
    Warehouse warehouse = binding.warehouse().orElseThrow();
    Optional<WarehouseLink> link = surroundings.links.find(warehouse);
    Finding unavailable =
        Reason.WAREHOUSE_UNAVAILABLE.because(
            "Warehouse " + warehouse.name() + " does not answer; see its conditions");
    if (link.flatMap(WarehouseLink::pipeline).isEmpty()) {
      // An operator that has only just started must not report an outage that it has not seen.
      boolean notAskedYet = warehouse.isReady() && link.flatMap(WarehouseLink::outage).isEmpty();
      return notAskedYet ? Outcome.unchanged() : Outcome.of(unavailable);
    }
    try {
      return conversation.with(link.get());
    } catch (SqlFailure failure) {
      return Outcome.of(Refusals.explain(resource, failure, now));
    }
  }
}
