package dev.freshet.operator.monitor;

import dev.freshet.crds.FreshetResource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Notices when reconciling has stopped although the process lives on. */
public final class Watchdog {
  /** Each resource is reconciled at least once a minute, and a statement times out after one. */
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final Map<String, Instant> reconciledAt = new ConcurrentHashMap<>();

  public void reconciled(FreshetResource<?, ?> resource, Instant now) {
    reconciledAt.put(key(resource), now);
  }

  /**
   * Names something that is overdue. A resource's time starts when this first sees it.
   *
   * @param polledAt by warehouse, when its link last came round
   */
  public Optional<String> overdue(
      List<FreshetResource<?, ?>> resources, Map<String, Instant> polledAt, Instant now) {
    Set<String> present = resources.stream().map(Watchdog::key).collect(Collectors.toSet());
    reconciledAt.keySet().retainAll(present);
    present.forEach(key -> reconciledAt.putIfAbsent(key, now));
    return Stream.concat(reconciledAt.entrySet().stream(), polledAt.entrySet().stream())
        .filter(last -> now.isAfter(last.getValue().plus(PATIENCE)))
        .map(last -> last.getKey() + " has had no attention since " + last.getValue())
        .findAny();
  }

  private static String key(FreshetResource<?, ?> resource) {
    return resource.reference() + " in " + resource.namespace();
  }
}
