package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.logical.LogicalTables;
import dev.freshet.sql.statement.StatementContext;
import java.util.List;

/** {@code cancel_backfill(table)}, of a logical table. */
final class CancelBackfill implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    LogicalTables.cancelBackfill(
        context.transaction(),
        RequestBackfill.logicalTable(context, arguments)
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "\"" + arguments.text(0) + "\" is not a logical table")));
  }
}
