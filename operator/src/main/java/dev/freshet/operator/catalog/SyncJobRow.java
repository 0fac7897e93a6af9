package dev.freshet.operator.catalog;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A row of {@code system.sync_jobs}. */
public final class SyncJobRow extends Row {
  static final String QUERY =
      "SELECT name, resource, generation, loaded_generation, targets, files_loaded, rows_written,"
          + " last_commit_at, error, rows_rejected, \"position\", behind_since, left_at_source"
          + " FROM system.sync_jobs";

  public SyncJobRow(Map<String, Object> values) {
    super(values);
  }

  public String name() {
    return text("name").orElseThrow();
  }

  public List<String> targets() {
    return List.of(text("targets").orElse("").split(",\\s*"));
  }

  public boolean hasEverCaughtUp() {
    return loadedGeneration() > 0;
  }

  /** Whether its current definition has caught up at least once. */
  public boolean hasCaughtUp() {
    return loadedGeneration() >= generation();
  }

  public Optional<Long> filesLoaded() {
    return number("files_loaded");
  }

  public Optional<Long> rowsWritten() {
    return number("rows_written");
  }

  public Optional<Instant> lastCommitAt() {
    return time("last_commit_at");
  }

  public Optional<Long> rowsRejected() {
    return number("rows_rejected");
  }

  public Optional<String> position() {
    return text("position");
  }

  public Optional<Instant> behindSince() {
    return time("behind_since");
  }

  /** In its largest whole unit, since each change of a status is a write to the API server. */
  public String lagAt(Instant now) {
    Duration lag = Duration.between(behindSince().filter(now::isAfter).orElse(now), now);
    if (lag.toHours() > 0) {
      return lag.toDays() > 0 ? lag.toDays() + "d" : lag.toHours() + "h";
    }
    return lag.toMinutes() > 0 ? lag.toMinutes() + "m" : lag.toSeconds() + "s";
  }

  public Optional<String> leftAtSource() {
    return text("left_at_source");
  }

  private long loadedGeneration() {
    return number("loaded_generation").orElse(0L);
  }
}
