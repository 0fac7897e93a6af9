package dev.freshet.operator.catalog;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A row of {@code system.sync_jobs}. */
public final class SyncJobRow extends Row {
  static final String QUERY =
      "SELECT name, resource, generation, loaded_generation, targets, files_loaded, rows_written,"
          + " last_commit_at, error FROM system.sync_jobs";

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

  private long loadedGeneration() {
    return number("loaded_generation").orElse(0L);
  }
}
