package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.refresh.Refresher;
import dev.freshet.sql.logical.LogicalRunner;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.Warehouse;
import java.time.Clock;
import java.util.List;

/**
 * {@code system.refresh_table(table_id)}: REFRESH DYNAMIC TABLE for a caller that has only the id.
 * It reads what is committed, and commits by itself. Of a logical table, it runs what is due.
 */
final class RefreshTable implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.BIGINT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    long id = arguments.number(0);
    Warehouse warehouse = context.services().warehouse();
    Refresher refresher = context.services().refresher();
    if (warehouse.latest().table(id).filter(LogicalRecords::isLogical).isPresent()) {
      new LogicalRunner(warehouse, refresher, Clock.systemUTC(), context.cancellation(), run -> {})
          .runDue(id);
    } else {
      refresher.refresh(List.of(id), context.cancellation());
    }
  }
}
