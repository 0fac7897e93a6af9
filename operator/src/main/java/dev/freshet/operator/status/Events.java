package dev.freshet.operator.status;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.LogicalTableStatus;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.operator.model.Names;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * The Event that marks a change of state. A routine refresh changes no condition, so it has none.
 */
public final class Events {
  private static final int MAX_MESSAGE_LENGTH = 1024;

  private Events() {}

  /** The resource has its old status. Of several conditions that changed, the gravest speaks. */
  public static Optional<Event> ofChange(
      FreshetResource<?, ?> resource, ResourceStatus status, Instant now) {
    Function<String, Optional<Condition>> changed =
        type -> status.condition(type).filter(after -> differs(resource.condition(type), after));
    boolean isReady = status.condition(ResourceStatus.READY).filter(Events::holds).isPresent();
    return changed
        .apply(LogicalTableStatus.DATA_DELAY)
        .filter(delay -> !holds(delay))
        .or(() -> changed.apply(ResourceStatus.STALLED).filter(Events::holds))
        .or(() -> changed.apply(ResourceStatus.FRESH).filter(fresh -> isReady && !holds(fresh)))
        .map(condition -> event(resource, "Warning", condition, now))
        .or(
            () ->
                changed
                    .apply(ResourceStatus.READY)
                    .or(() -> changed.apply(ResourceStatus.FRESH))
                    .or(
                        () ->
                            changed
                                .apply(ResourceStatus.RECONCILING)
                                .map(
                                    progress -> holds(progress) ? progress : withMessage(progress)))
                    .map(condition -> event(resource, "Normal", condition, now)));
  }

  /** A condition that is false carries no message of its own. */
  private static Condition withMessage(Condition condition) {
    return new ConditionBuilder(condition)
        .withMessage("it is now " + condition.getReason())
        .build();
  }

  private static boolean holds(Condition condition) {
    return "True".equals(condition.getStatus());
  }

  private static boolean differs(Optional<Condition> before, Condition after) {
    return before
        .filter(
            same ->
                same.getStatus().equals(after.getStatus())
                    && same.getReason().equals(after.getReason()))
        .isEmpty();
  }

  private static Event event(
      FreshetResource<?, ?> resource, String type, Condition condition, Instant now) {
    ObjectMeta metadata = resource.getMetadata();
    return new EventBuilder()
        .withNewMetadata()
        .withNamespace(resource.namespace())
        .withName(
            Names.unique(resource.name(), metadata.getUid() + metadata.getResourceVersion(), ""))
        .endMetadata()
        .withNewInvolvedObject()
        .withApiVersion(resource.getApiVersion())
        .withKind(resource.getKind())
        .withNamespace(resource.namespace())
        .withName(resource.name())
        .withUid(metadata.getUid())
        .endInvolvedObject()
        .withType(type)
        .withReason(condition.getReason())
        .withMessage(Health.shorten(condition.getMessage(), MAX_MESSAGE_LENGTH))
        .withNewSource("freshet-operator", null)
        .withCount(1)
        .withFirstTimestamp(Health.timestamp(now))
        .withLastTimestamp(Health.timestamp(now))
        .build();
  }
}
