package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.Settings;
import dev.freshet.sql.parser.statement.AlterDynamicTableNode;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.table.DynamicOptions;
import dev.freshet.sql.table.DynamicQuery;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** ALTER DYNAMIC TABLE. */
final class AlterDynamicTable implements Statement {
  private final AlterDynamicTableNode node;

  AlterDynamicTable(AlterDynamicTableNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Result execute(StatementContext context) {
    Table table = context.tables().dynamic(node.table());
    Transaction transaction = context.transaction();
    Ownership.requireUnmanaged(transaction.current(), table);
    Settings settings = altered(Definition.of(table).settings());
    try {
      if (node.query().isPresent()) {
        QueryNode parsed = node.query().get();
        PlannedQuery query =
            DynamicQuery.plan(
                transaction.current(), parsed.source().text(), parsed, List.of(), context.zone());
        DynamicTables.redefine(context.services().warehouse(), transaction, table, query, settings);
      } else {
        DynamicTables.configure(transaction, table, settings);
      }
    } catch (FreshetException e) {
      throw node.table().place(e);
    }
    return Result.ofCommand("ALTER DYNAMIC TABLE");
  }

  private Settings altered(Settings settings) {
    switch (node.action()) {
      case SUSPEND:
        return settings.suspend();
      case RESUME:
        return settings.resume();
      default:
        return DynamicOptions.apply(settings, node.options());
    }
  }
}
