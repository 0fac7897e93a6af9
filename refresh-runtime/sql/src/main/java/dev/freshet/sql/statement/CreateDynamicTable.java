package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.Settings;
import dev.freshet.sql.parser.statement.CreateDynamicTableNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.table.DynamicOptions;
import dev.freshet.sql.table.DynamicQuery;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.catalog.TableName;

/** CREATE DYNAMIC TABLE. The table is empty until its first refresh. */
final class CreateDynamicTable implements Statement {
  private final CreateDynamicTableNode node;

  CreateDynamicTable(CreateDynamicTableNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Result execute(StatementContext context) {
    Tables tables = context.tables();
    if (node.has(Modifier.IF_NOT_EXISTS) && tables.stored(node.table()).isPresent()) {
      context.notice(Tables.alreadyExists(node.table()) + ", skipping");
    } else {
      TableName name = tables.unused(node.table());
      PlannedQuery query =
          DynamicQuery.plan(
              context.transaction().current(),
              node.query().source().text(),
              node.query(),
              ColumnNames.distinct(node.columns()),
              context.zone());
      Settings settings = DynamicOptions.forNewTable(node.table(), node.options());
      try {
        DynamicTables.create(context.transaction(), name, query, settings);
      } catch (FreshetException e) {
        throw node.table().place(e);
      }
    }
    return Result.ofCommand("CREATE DYNAMIC TABLE");
  }
}
