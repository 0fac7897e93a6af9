package dev.freshet.operator.status;

import dev.freshet.crds.LogicalTable;
import dev.freshet.operator.catalog.LogicalRow;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.refresh.Pipeline;
import java.util.Optional;

/** The health of a logical table whose current spec is in the catalog. */
public final class LogicalHealth {
  private LogicalHealth() {}

  public static Health assess(Pipeline pipeline, TableRow table) {
    LogicalRow dates = table.logical().orElseThrow();
    Optional<Finding> obstacle = obstacle(pipeline, table, dates);
    boolean isDue = !dates.nextRunAt().isAfter(pipeline.observedAt());
    if (!dates.isLoaded() && (isDue || dates.lastDate().isPresent())) {
      Finding waiting =
          obstacle.orElse(
              Reason.FIRST_REFRESH.because("the first run of this spec has not committed yet"));
      return new Health(waiting, waiting, waiting);
    }
    // A start date in the future must not hold up a sync in Argo CD until then.
    Finding ready =
        dates.isLoaded()
            ? Reason.REFRESHED.because("a run of this spec has committed")
            : Reason.SCHEDULED.because("its first run is at " + dates.nextRunAt());
    Finding fresh =
        isDue
            ? obstacle.orElse(
                Reason.LAGGING.because("the run of " + dates.nextDate() + " has not committed yet"))
            : Reason.SCHEDULED.because("no business date is missing");
    return new Health(
        obstacle.orElse(ready),
        ready,
        obstacle.filter(finding -> finding.is(Reason.Outlook.STALLED)).orElse(fresh));
  }

  /** Empty unless the spec asks for data delay. */
  static Optional<Finding> ofDataDelay(LogicalTable table) {
    return Optional.ofNullable(table.getSpec().dataDelay)
        .map(
            delay ->
                table
                    .dataDelayProblem()
                    .map(Reason.DATA_DELAY_OFF::because)
                    .orElse(
                        Reason.DATA_DELAY_ON.because(
                            "each run redoes " + delay.maxDelayDays + " earlier dates")));
  }

  private static Optional<Finding> obstacle(Pipeline pipeline, TableRow table, LogicalRow dates) {
    if (table.isSuspended()) {
      return Optional.of(Reason.SUSPENDED.because("runs are suspended"));
    }
    String run = "the run of " + dates.nextDate() + " waits";
    return TableHealth.failure(pipeline, pipeline.graph().table(table.name()).orElseThrow())
        .or(
            () ->
                dates
                    .error()
                    .map(
                        (dates.isOutOfRetries() ? Reason.REFRESH_FAILED : Reason.RETRYING)
                            ::because))
        .or(
            () ->
                dates
                    .waitingFor()
                    .map(cause -> Reason.WAITING_FOR_UPSTREAM.because(run + " for " + cause)))
        .or(
            () ->
                pipeline
                    .syncDelayBeforeDayEnd(table)
                    .map(
                        delay ->
                            Reason.WAITING_FOR_SYNC.because(run + ": " + delay.description())));
  }
}
