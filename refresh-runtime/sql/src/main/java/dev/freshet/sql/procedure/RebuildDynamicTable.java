package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/**
 * {@code system.rebuild_dynamic_table(resource, token)}. The table's next refresh computes it from
 * nothing, and its rows are served until then. The same token again changes nothing.
 */
final class RebuildDynamicTable implements Procedure {
  private static final String LAST_TOKEN = "rebuild.token";

  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Warehouse warehouse = context.services().warehouse();
    Transaction transaction = context.transaction();
    Table table =
        Ownership.tableOf(transaction.current(), arguments.text(0))
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.UNDEFINED_OBJECT,
                        arguments.text(0) + " manages no dynamic table"));
    if (!arguments.text(1).equals(table.properties().get(LAST_TOKEN))) {
      DynamicTables.redefine(
          warehouse,
          transaction,
          table,
          PlannedQuery.of(warehouse, table),
          Definition.of(table).settings());
      transaction.setProperty(table.id(), LAST_TOKEN, arguments.text(1));
    }
  }
}
