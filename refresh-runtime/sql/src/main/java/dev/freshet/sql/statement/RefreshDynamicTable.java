package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.statement.RefreshNode;
import dev.freshet.sql.result.Result;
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
  public Result execute(StatementContext context) {
    if (context.control().isExplicit()) {
      throw new FreshetException(
          SqlState.ACTIVE_TRANSACTION,
          "REFRESH DYNAMIC TABLE cannot run inside a transaction block");
    }
    // Statements that were sent along with this one come before it.
    context.control().commit();
    Table table = context.tablesAt(context.services().warehouse().latest()).dynamic(node.table());
    context.services().refresher().refresh(List.of(table.id()), context.cancellation());
    return Result.ofCommand("REFRESH DYNAMIC TABLE");
  }
}
