package dev.freshet.sql.statement;

import dev.freshet.data.vector.Batch;
import dev.freshet.data.vector.Split;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.KeyFilter;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.engine.run.Cancellation;
import dev.freshet.sql.buffer.Workspace;
import dev.freshet.sql.lookup.Indexes;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the cheapest way to the stored rows that a plan reads. */
final class TableScans {
  /** A smaller table is scanned as quickly as its locator is opened. */
  private static final int MIN_ROWS_FOR_LOCATOR = 20_000;

  private final Workspace workspace;
  private final Indexes indexes;
  private final Plan plan;
  private final EvaluationContext evaluation;
  private final Cancellation cancellation;

  TableScans(StatementContext context, Plan plan) {
    workspace = context.workspace();
    indexes = context.services().indexes();
    cancellation = context.cancellation();
    this.plan = plan;
    evaluation = context.evaluation();
  }

  /**
   * The rows of the plan's only scan, if it is by primary key and the workspace has use for them.
   * The transaction then depends on those rows alone.
   */
  Optional<Map<Scan, List<Split>>> heldByKey() {
    if (plan.scans().size() != 1) {
      return Optional.empty();
    }
    Scan scan = plan.scans().get(0);
    return tableOf(scan)
        .filter(workspace::holdsRowsOf)
        .flatMap(
            table ->
                primaryKeys(table, scan)
                    .flatMap(keys -> workspace.findByKey(table, keys))
                    .map(rows -> Map.of(scan, splitsOf(rows, table, scan))));
  }

  private Optional<Table> tableOf(Scan scan) {
    return workspace.pinned().current().table(scan.tableId());
  }

  /** The rows of a scan that the plan confines to a few values of some columns. */
  Optional<List<Split>> byKey(Scan scan) {
    return tableOf(scan).flatMap(table -> byKey(workspace.pinned(), table, scan));
  }

  private Optional<List<Split>> byKey(Transaction transaction, Table table, Scan scan) {
    Optional<Batch> primaryKeys = primaryKeys(table, scan);
    List<Integer> fieldIds = new ArrayList<>(table.schema().fieldIds());
    fieldIds.removeIf(
        id ->
            primaryKeys.isPresent()
                ? !table.schema().keyFieldIds().contains(id)
                : !scan.fieldIds().contains(id) || keys(scan, List.of(id)).isEmpty());
    if (fieldIds.isEmpty()) {
      return Optional.empty();
    }
    transaction.noteRead(table.id());
    int[] columns = fieldIds.stream().mapToInt(table.schema()::indexOf).toArray();
    return keys(scan, fieldIds)
        .flatMap(keys -> indexes.find(transaction, table, columns, keys, cancellation))
        .map(rows -> splitsOf(rows, table, scan))
        .or(
            () ->
                primaryKeys
                    .filter(any -> table.rowCount() >= MIN_ROWS_FOR_LOCATOR)
                    .flatMap(keys -> transaction.scanKeys(table.id(), scan.fieldIds(), keys)));
  }

  private Optional<Batch> primaryKeys(Table table, Scan scan) {
    return table.schema().hasKey() ? keys(scan, table.schema().keyFieldIds()) : Optional.empty();
  }

  private Optional<Batch> keys(Scan scan, List<Integer> fieldIds) {
    return KeyFilter.keys(plan, scan, fieldIds, evaluation);
  }

  private static List<Split> splitsOf(Batch wholeRows, Table table, Scan scan) {
    return List.of(
        Split.of(
            wholeRows.select(
                scan.fieldIds().stream().mapToInt(table.schema()::indexOf).toArray())));
  }
}
