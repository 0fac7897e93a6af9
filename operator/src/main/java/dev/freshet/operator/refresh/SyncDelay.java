package dev.freshet.operator.refresh;

import dev.freshet.crds.ResourceStatus;
import dev.freshet.crds.SyncJob;
import dev.freshet.operator.catalog.Catalog;
import dev.freshet.operator.catalog.SyncJobRow;
import io.fabric8.kubernetes.api.model.Condition;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A SyncJob being behind its source, which adds to the lag of everything that reads its tables. */
public final class SyncDelay {
  private final Instant since;
  private final String description;

  private SyncDelay(Instant since, String description) {
    this.since = since;
    this.description = description;
  }

  /** By the name of each table that a delayed job loads. */
  static Map<String, SyncDelay> byTarget(Catalog catalog, List<SyncJob> jobs) {
    Map<String, SyncDelay> delays = new HashMap<>();
    for (SyncJob job : jobs) {
      catalog
          .syncJob(job.name())
          .ifPresent(
              row ->
                  of(job, row)
                      .ifPresent(delay -> row.targets().forEach(name -> delays.put(name, delay))));
    }
    return delays;
  }

  /** A job that is not running cannot say what it has missed, so all the time since then counts. */
  private static Optional<SyncDelay> of(SyncJob job, SyncJobRow row) {
    String subject = "SyncJob " + job.name();
    Optional<Condition> down =
        job.condition(ResourceStatus.READY).filter(ready -> !"True".equals(ready.getStatus()));
    String description =
        down.map(
                ready ->
                    subject + " is not ready (" + ready.getReason() + "): " + ready.getMessage())
            .orElse(subject + " is behind its source");
    return Stream.concat(
            down.map(ready -> Instant.parse(ready.getLastTransitionTime())).stream(),
            row.behindSince().stream())
        .min(Comparator.naturalOrder())
        .map(since -> new SyncDelay(since, description));
  }

  public Instant since() {
    return since;
  }

  public String description() {
    return description;
  }
}
