package dev.freshet.operator.reconcile;

import dev.freshet.crds.DynamicTable;
import dev.freshet.crds.DynamicTableStatus;

/** The SDK tells its controllers apart by their classes, so each kind of table has one. */
public final class DynamicTableReconciler
    extends TableReconciler<DynamicTable, DynamicTableStatus> {
  public DynamicTableReconciler(Surroundings surroundings) {
    super(surroundings, DynamicTable.class, DynamicTableStatus.class);
  }
}
