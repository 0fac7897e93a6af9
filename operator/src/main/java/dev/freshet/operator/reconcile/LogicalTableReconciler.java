package dev.freshet.operator.reconcile;

import dev.freshet.crds.LogicalTable;
import dev.freshet.crds.LogicalTableStatus;
import dev.freshet.crds.TableResource;
import dev.freshet.operator.catalog.LogicalRow;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.status.Health;
import dev.freshet.operator.status.LogicalHealth;
import java.util.List;

/** Reports on a table's business dates. */
public final class LogicalTableReconciler
    extends TableReconciler<LogicalTable, LogicalTableStatus> {
  private static final int LISTED_STALE_DATES = 31;

  public LogicalTableReconciler(Surroundings surroundings) {
    super(surroundings, LogicalTable.class, LogicalTableStatus.class);
  }

  @Override
  Health assess(LogicalTable table, TableRow row, Pipeline pipeline, LogicalTableStatus status) {
    LogicalRow dates = row.logical().orElseThrow();
    List<String> stale = dates.staleDates();
    status.tableName = table.tableName();
    status.lastDate = dates.lastDate().orElse(null);
    status.nextRunAt = Health.timestamp(dates.nextRunAt());
    status.lateRows = dates.lateRows();
    status.staleDateCount = (long) stale.size();
    status.staleDates =
        stale.isEmpty()
            ? null
            : stale.subList(Math.max(0, stale.size() - LISTED_STALE_DATES), stale.size());
    status.backfill = dates.backfill().orElse(null);
    dates.handledRefresh().ifPresent(token -> status.lastHandledRefresh = token);
    table
        .annotation(TableResource.REBUILD_ANNOTATION)
        .filter(
            token ->
                dates.isLoaded() && (stale.isEmpty() || table.getSpec().type.equals("Dimension")))
        .ifPresent(token -> status.lastHandledRebuild = token);
    return LogicalHealth.assess(pipeline, row);
  }
}
