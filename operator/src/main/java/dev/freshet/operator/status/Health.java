package dev.freshet.operator.status;

import dev.freshet.crds.FreshetResource;
import dev.freshet.crds.LogicalTable;
import dev.freshet.crds.LogicalTableStatus;
import dev.freshet.crds.ResourceStatus;
import dev.freshet.crds.TableResource;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** The findings behind one resource's conditions. */
public final class Health {
  private static final int MAX_MESSAGE_LENGTH = 32_768;

  private final Finding progress;
  private final Finding readiness;
  private final Finding freshness;

  /** A null freshness means that it is not known. */
  Health(Finding progress, Finding readiness, Finding freshness) {
    this.progress = progress;
    this.readiness = readiness;
    this.freshness = freshness;
  }

  /** One finding that explains everything. */
  public static Health of(Finding finding) {
    return new Health(finding, finding, null);
  }

  /** A time as status holds it. */
  public static String timestamp(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  public boolean isSettled() {
    return progress.is(Reason.Outlook.HEALTHY) || progress.is(Reason.Outlook.PAUSED);
  }

  /** The resource's conditions. One whose status stays the same keeps its transition time. */
  public List<Condition> conditions(FreshetResource<?, ?> resource, Instant now) {
    List<Condition> conditions = new ArrayList<>();
    conditions.add(condition(ResourceStatus.READY, readiness, Reason.Outlook.HEALTHY));
    conditions.add(condition(ResourceStatus.RECONCILING, progress, Reason.Outlook.RECONCILING));
    conditions.add(condition(ResourceStatus.STALLED, progress, Reason.Outlook.STALLED));
    if (resource instanceof TableResource) {
      Condition fresh =
          condition(
              ResourceStatus.FRESH,
              freshness != null ? freshness : progress,
              Reason.Outlook.HEALTHY);
      if (freshness == null) {
        fresh.setStatus("Unknown");
      }
      conditions.add(fresh);
    }
    if (resource instanceof LogicalTable) {
      LogicalHealth.ofDataDelay((LogicalTable) resource)
          .map(finding -> condition(LogicalTableStatus.DATA_DELAY, finding, Reason.Outlook.HEALTHY))
          .ifPresent(conditions::add);
    }
    for (Condition condition : conditions) {
      condition.setObservedGeneration(resource.getMetadata().getGeneration());
      condition.setLastTransitionTime(
          resource
              .condition(condition.getType())
              .filter(before -> before.getStatus().equals(condition.getStatus()))
              .map(Condition::getLastTransitionTime)
              .orElse(timestamp(now)));
    }
    return conditions;
  }

  /** Reconciling and Stalled carry the message only while true, so that it is not said thrice. */
  private static Condition condition(String type, Finding finding, Reason.Outlook trueFor) {
    boolean holds = finding.is(trueFor);
    String message = holds || trueFor == Reason.Outlook.HEALTHY ? finding.message() : "";
    return new ConditionBuilder()
        .withType(type)
        .withStatus(holds ? "True" : "False")
        .withReason(finding.reason().camelCase())
        .withMessage(shorten(message, MAX_MESSAGE_LENGTH))
        .build();
  }

  static String shorten(String text, int characters) {
    int length = Math.min(text.codePointCount(0, text.length()), characters);
    return text.substring(0, text.offsetByCodePoints(0, length));
  }
}
