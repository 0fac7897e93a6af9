package dev.freshet.operator.status;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Every reason that a condition can give. The manual says what to do about each. */
public enum Reason {
  SERVING(Outlook.HEALTHY),
  REFRESHED(Outlook.HEALTHY),
  REFRESHED_ON_SERVER(Outlook.HEALTHY),
  WITHIN_FRESHNESS(Outlook.HEALTHY),
  CAUGHT_UP(Outlook.HEALTHY),
  SCHEDULED(Outlook.HEALTHY),
  DATA_DELAY_ON(Outlook.HEALTHY),

  SUSPENDED(Outlook.PAUSED),
  UPSTREAM_SUSPENDED(Outlook.PAUSED),

  STARTING(Outlook.RECONCILING),
  CLAIM_MISSING(Outlook.RECONCILING),
  SECRET_MISSING(Outlook.RECONCILING),
  API_ERROR(Outlook.RECONCILING),
  WAREHOUSE_MISSING(Outlook.RECONCILING),
  WAREHOUSE_UNAVAILABLE(Outlook.RECONCILING),
  UPSTREAM_MISSING(Outlook.RECONCILING),
  UPSTREAM_FAILING(Outlook.RECONCILING),
  WAITING_FOR_SYNC(Outlook.RECONCILING),
  FIRST_REFRESH(Outlook.RECONCILING),
  WAITING_FOR_RELATED(Outlook.RECONCILING),
  RETRYING_WITH_MORE_MEMORY(Outlook.RECONCILING),
  LAGGING(Outlook.RECONCILING),
  SYNC_BEHIND(Outlook.RECONCILING),
  LOADING(Outlook.RECONCILING),
  WAITING_FOR_UPSTREAM(Outlook.RECONCILING),
  RETRYING(Outlook.RECONCILING),

  INVALID_SPEC(Outlook.STALLED),
  UNSUPPORTED(Outlook.STALLED),
  SPEC_REJECTED(Outlook.STALLED),
  CYCLE(Outlook.STALLED),
  NAME_TAKEN(Outlook.STALLED),
  OUT_OF_MEMORY(Outlook.STALLED),
  POD_FAILING(Outlook.STALLED),
  JOB_FAILED(Outlook.STALLED),
  REFRESH_FAILED(Outlook.STALLED),
  SYNC_FAILED(Outlook.STALLED),
  DATA_DELAY_OFF(Outlook.STALLED),
  DROP_REFUSED(Outlook.STALLED);

  /** What it takes for the resource to become healthy. A reason has exactly one. */
  public enum Outlook {
    HEALTHY,
    /** Someone chose this, and can undo it. */
    PAUSED,
    /** Time, or another resource that may be on its way. */
    RECONCILING,
    /** A person. */
    STALLED
  }

  private final Outlook outlook;

  Reason(Outlook outlook) {
    this.outlook = outlook;
  }

  public Outlook outlook() {
    return outlook;
  }

  /** As conditions spell it: {@code UpstreamMissing}. */
  public String camelCase() {
    return Arrays.stream(name().split("_"))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining());
  }

  public Finding because(String message) {
    return new Finding(this, message);
  }
}
