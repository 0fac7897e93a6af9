package dev.freshet.operator.status;

import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.schedule.Freshness;
import dev.freshet.schedule.TableState;
import java.time.Instant;
import java.util.Optional;

/** The health of a dynamic table whose current spec is in the catalog. */
public final class TableHealth {
  private TableHealth() {}

  public static Health assess(Pipeline pipeline, String tableName, Instant now) {
    TableState table = pipeline.graph().table(tableName).orElseThrow();
    Optional<Finding> obstacle = obstacle(pipeline, table);
    if (!table.isLoaded()) {
      Finding waiting =
          obstacle.orElse(
              Reason.FIRST_REFRESH.because("the first refresh of this spec has not committed yet"));
      return new Health(waiting, waiting, waiting);
    }
    Finding ready = Reason.REFRESHED.because("a refresh of this spec has committed");
    return new Health(obstacle.orElse(ready), ready, freshness(table, obstacle, now));
  }

  /** The value of the refresh annotation that the table's last Job has answered with success. */
  public static Optional<String> answeredRequest(Pipeline pipeline, String tableName) {
    boolean sound =
        pipeline.graph().chain(tableName).stream().allMatch(table -> table.failures().isEmpty());
    return pipeline
        .latestEndedJob(tableName)
        .filter(job -> sound)
        .flatMap(job -> job.request(tableName));
  }

  private static Finding freshness(TableState table, Optional<Finding> obstacle, Instant now) {
    if (table.deadline().filter(deadline -> !now.isBefore(deadline)).isPresent()) {
      String since = Health.timestamp(table.staleSince().orElseThrow());
      return obstacle.orElse(
          Reason.LAGGING.because("changes made since " + since + " are not in it yet"));
    }
    return obstacle
        .filter(finding -> finding.is(Reason.Outlook.STALLED))
        .orElse(Reason.WITHIN_FRESHNESS.because(promise(table.freshness())));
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
        .or(() -> pipeline.graph().heldBy(table.name()).map(upstream -> hold(pipeline, upstream)))
        .or(() -> failure(pipeline, table));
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

  private static Optional<Finding> failure(Pipeline pipeline, TableState table) {
    TableRow row = row(pipeline, table);
    return pipeline
        .jobProblem(table.name())
        .map(Reason.JOB_FAILED::because)
        .or(
            () ->
                row.failures()
                    .flatMap(failures -> row.error())
                    .map(Reason.REFRESH_FAILED::because));
  }

  private static TableRow row(Pipeline pipeline, TableState table) {
    return pipeline.catalog().table(table.name()).orElseThrow();
  }
}
