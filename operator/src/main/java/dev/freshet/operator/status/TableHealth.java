package dev.freshet.operator.status;

import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.refresh.JobMemory;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.schedule.Freshness;
import dev.freshet.schedule.TableState;
import java.time.Instant;
import java.util.Optional;

/** The health of a dynamic table whose current spec is in the catalog. */
public final class TableHealth {
  private TableHealth() {}

  public static Health assess(Pipeline pipeline, String tableName) {
    TableState table = pipeline.graph().table(tableName).orElseThrow();
    Optional<Finding> obstacle = obstacle(pipeline, table);
    if (!table.isLoaded()) {
      Finding waiting =
          obstacle.orElse(
              Reason.FIRST_REFRESH.because("the first refresh of this spec has not committed yet"));
      return new Health(waiting, waiting, waiting);
    }
    Finding ready =
        pipeline
            .serverReason(tableName)
            .filter(why -> !row(pipeline, table).isLocal())
            .map(
                why ->
                    Reason.REFRESHED_ON_SERVER.because(
                        "refreshes run on the warehouse server: " + why))
            .orElse(Reason.REFRESHED.because("a refresh of this spec has committed"));
    return new Health(obstacle.orElse(ready), ready, freshness(pipeline, table, obstacle));
  }

  /** Whether a refresh for this value of the refresh annotation has succeeded. */
  public static boolean hasAnswered(Pipeline pipeline, String tableName, String request) {
    return pipeline.hasAttempted(tableName, request)
        && pipeline.graph().chain(tableName).stream().allMatch(table -> table.failures().isEmpty());
  }

  private static Finding freshness(
      Pipeline pipeline, TableState table, Optional<Finding> obstacle) {
    if (pipeline.isLate(table)) {
      return obstacle.orElseGet(() -> delay(pipeline, table));
    }
    return obstacle
        .filter(finding -> finding.is(Reason.Outlook.STALLED))
        .orElse(Reason.WITHIN_FRESHNESS.because(promise(table.freshness())));
  }

  /** Whichever has held a change back for longer: a SyncJob, or the refreshes. */
  private static Finding delay(Pipeline pipeline, TableState table) {
    Instant staleSince = table.staleSince().orElse(Instant.MAX);
    return pipeline
        .syncDelay(table.name())
        .filter(delay -> delay.since().isBefore(staleSince))
        .map(delay -> Reason.SYNC_BEHIND.because(delay.description()))
        .orElseGet(() -> Reason.LAGGING.because(lateness(pipeline, table)));
  }

  private static String lateness(Pipeline pipeline, TableState table) {
    String cause;
    if (pipeline.serverReason(table.name()).isPresent()) {
      cause = "the server's refresh has not committed yet";
    } else {
      cause =
          pipeline
              .jobs()
              .latestThrough(table.name())
              .filter(job -> !job.hasEnded())
              .map(job -> job.problem().orElse("Job " + job.name() + " has not committed yet"))
              .orElse("it is waiting for a Job, of which serverless.maxPods run at once");
    }
    return "its freshness is missed: " + cause;
  }

  private static String promise(Freshness freshness) {
    return freshness.maxLag().isPresent()
        ? "it is within its freshness of " + freshness
        : "it is refreshed whenever a dependant is";
  }

  /** What keeps the table from being refreshed, nearest cause first. */
  private static Optional<Finding> obstacle(Pipeline pipeline, TableState table) {
    if (row(pipeline, table).isSuspended()) {
      return Optional.of(Reason.SUSPENDED.because("refreshes are suspended"));
    }
    return awaitedSync(pipeline, table)
        .or(() -> awaitedDimension(pipeline, table))
        .or(() -> pipeline.graph().heldBy(table.name()).map(upstream -> hold(pipeline, upstream)))
        .or(() -> failure(pipeline, table));
  }

  private static Optional<Finding> awaitedDimension(Pipeline pipeline, TableState table) {
    return pipeline.graph().chain(table.name()).stream()
        .flatMap(link -> row(pipeline, link).awaitedLoad().stream())
        .findFirst()
        .map(Reason.WAITING_FOR_SYNC::because);
  }

  private static Finding hold(Pipeline pipeline, TableState upstream) {
    String subject = "upstream table " + upstream.name();
    if (row(pipeline, upstream).isSuspended()) {
      return Reason.UPSTREAM_SUSPENDED.because(subject + " is suspended");
    }
    String cause = failure(pipeline, upstream).map(finding -> ": " + finding.message()).orElse("");
    return awaitedSync(pipeline, upstream)
        .orElse(Reason.UPSTREAM_FAILING.because(subject + " is failing" + cause));
  }

  private static Optional<Finding> awaitedSync(Pipeline pipeline, TableState table) {
    return pipeline
        .catalog()
        .awaitedSyncJob(row(pipeline, table))
        .map(
            job ->
                Reason.WAITING_FOR_SYNC.because(
                    "SyncJob " + job.name() + " has not finished its first load"));
  }

  static Optional<Finding> failure(Pipeline pipeline, TableState table) {
    TableRow row = row(pipeline, table);
    return lackOfMemory(pipeline.memory(), table)
        .or(() -> pipeline.jobProblem(table.name()).map(Reason.JOB_FAILED::because))
        .or(
            () ->
                row.failures()
                    .flatMap(failures -> row.error())
                    .map(Reason.REFRESH_FAILED::because));
  }

  private static Optional<Finding> lackOfMemory(JobMemory memory, TableState table) {
    return memory
        .exhausted(table.name())
        .map(
            limit -> {
              String fact = "its pod ran out of memory with " + limit + "Mi";
              return memory.after(limit) > limit
                  ? Reason.RETRYING_WITH_MORE_MEMORY.because(
                      fact + "; the next gets " + memory.after(limit) + "Mi")
                  : Reason.OUT_OF_MEMORY.because(
                      fact + ", and the Warehouse's serverless.maxMemory allows no more");
            });
  }

  private static TableRow row(Pipeline pipeline, TableState table) {
    return pipeline.catalog().table(table.name()).orElseThrow();
  }
}
