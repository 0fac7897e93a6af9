package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.parser.statement.RefreshNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** REFRESH DYNAMIC TABLE. A refresh reads only what is committed, and commits table by table. */
public final class RefreshDynamicTable implements Statement {
  private final RefreshNode node;

  public RefreshDynamicTable(RefreshNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.COMMITS;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(
        declaredTypes.isEmpty() && node.partitions().isEmpty()
            ? declaredTypes
            : planner.parameterTypes(node),
        List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    if (context.control().isExplicit()) {
      throw new FreshetException(
          SqlState.ACTIVE_TRANSACTION,
          "REFRESH DYNAMIC TABLE cannot run inside a transaction block");
    }
    // Statements that were sent along with this one come before it.
    context.control().commit();
    Warehouse warehouse = context.services().warehouse();
    Tables tables = context.tablesAt(warehouse.latest());
    Table table = tables.refreshable(node.table());
    Refresher refresher = context.services().refresher();
    if (node.partitions().isEmpty()) {
      refresher.refreshAndBackfill(List.of(table.id()), context.cancellation());
    } else {
      List<Literal> values = context.planner(tables.forRefreshes(warehouse)).partitionValues(node);
      refresher.refreshPartitions(
          table.id(),
          Tables.partitions(DynamicTables.withComingColumns(warehouse, table), values),
          context.cancellation());
    }
    return Result.ofCommand("REFRESH DYNAMIC TABLE");
  }
}
