package dev.freshet.operator.reconcile;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableStatus;
import dev.freshet.crds.TableResource;
import dev.freshet.operator.catalog.TableRow;
import dev.freshet.operator.refresh.Pipeline;
import dev.freshet.operator.status.Health;
import dev.freshet.operator.status.TableHealth;

/** The SDK tells its controllers apart by their classes, so each kind of table has one. */
public final class DynamicTableReconciler
    extends TableReconciler<DynamicTable, DynamicTableStatus> {
  public DynamicTableReconciler(Surroundings surroundings) {
    super(surroundings, DynamicTable.class, DynamicTableStatus.class);
  }

  @Override
  Health assess(DynamicTable table, TableRow row, Pipeline pipeline, DynamicTableStatus status) {
    String name = row.name();
    status.rowsWaiting = row.rowsWaiting().orElse(null);
    status.rowsGivenUp = row.rowsGivenUp().orElse(null);
    table
        .pendingRefresh()
        .filter(token -> TableHealth.hasAnswered(pipeline, name, token))
        .ifPresent(token -> status.lastHandledRefresh = token);
    table
        .annotation(TableResource.REBUILD_ANNOTATION)
        .filter(token -> pipeline.graph().table(name).orElseThrow().isLoaded())
        .ifPresent(token -> status.lastHandledRebuild = token);
    return TableHealth.assess(pipeline, name);
  }
}
