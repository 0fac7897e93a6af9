package dev.freshet.operator.status;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.operator.catalog.SqlFailure;
import java.time.Duration;
import java.time.Instant;

/** What a warehouse's refusal of a spec means for the resource's conditions. */
public final class Refusals {
  /**
   * The specs of one change arrive one by one, and Argo CD fails a sync at the first sight of a
   * stalled resource.
   */
  private static final Duration TIME_FOR_THE_REST_OF_A_CHANGE = Duration.ofSeconds(10);

  private Refusals() {}

  public static Finding explain(FreshetResource<?, ?> resource, SqlFailure failure, Instant now) {
    return reason(resource, failure, now).because(failure.getMessage());
  }

  private static Reason reason(FreshetResource<?, ?> resource, SqlFailure failure, Instant now) {
    if (failure.isTransient()) {
      return Reason.WAREHOUSE_UNAVAILABLE;
    }
    if (failure.missingTable().isPresent()) {
      return Reason.UPSTREAM_MISSING;
    }
    if (failure.isCycle()) {
      return Reason.CYCLE;
    }
    boolean othersCanMend =
        failure.breaksDependants() || failure.isMissingColumn() || failure.isMissingRole();
    return othersCanMend && isNew(resource, now)
        ? Reason.WAITING_FOR_RELATED
        : Reason.SPEC_REJECTED;
  }

  private static boolean isNew(FreshetResource<?, ?> resource, Instant now) {
    return resource
        .condition(ResourceStatus.RECONCILING)
        .filter(
            known -> resource.getMetadata().getGeneration().equals(known.getObservedGeneration()))
        .map(
            known ->
                "True".equals(known.getStatus())
                    && now.isBefore(
                        Instant.parse(known.getLastTransitionTime())
                            .plus(TIME_FOR_THE_REST_OF_A_CHANGE)))
        .orElse(true);
  }
}
