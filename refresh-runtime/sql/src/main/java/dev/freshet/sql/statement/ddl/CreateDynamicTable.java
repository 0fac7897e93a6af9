package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.Settings;
import dev.freshet.sql.parser.statement.CreateDynamicTableNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.ColumnNames;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.DynamicOptions;
import dev.freshet.sql.table.DynamicQuery;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.util.List;

/** CREATE DYNAMIC TABLE. The table is empty until its first refresh. */
public final class CreateDynamicTable extends DefinitionStatement {
  private final CreateDynamicTableNode node;

  public CreateDynamicTable(CreateDynamicTableNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    if (!NewTables.skips(context, node.table(), node.has(Modifier.IF_NOT_EXISTS))) {
      TableName name = context.tables().unused(node.table());
      PlannedQuery query = plan(context, node.query(), ColumnNames.distinct(node.columns()));
      Settings settings =
          DynamicOptions.forNewTable(node.table(), TableOptions.ofRefreshes(node.options()));
      try {
        Table table =
            DynamicTables.create(context.transaction(), name, partitioned(query), settings);
        TableOptions.apply(context, table, TableOptions.ofStorage(node.options()));
        NewTables.announce(context, table);
      } catch (FreshetException e) {
        throw node.table().place(e);
      }
    }
    return Result.ofCommand("CREATE DYNAMIC TABLE");
  }

  private PlannedQuery partitioned(PlannedQuery query) {
    Name column = node.partitionColumn().orElse(null);
    try {
      return column == null ? query : query.partitionedBy(column.text());
    } catch (FreshetException e) {
      throw column.place(e);
    }
  }

  static PlannedQuery plan(StatementContext context, QueryNode query, List<String> firstNames) {
    return DynamicQuery.plan(
        context.services().warehouse(),
        context.tables(),
        query.source().text(),
        query,
        firstNames,
        context.zone());
  }
}
