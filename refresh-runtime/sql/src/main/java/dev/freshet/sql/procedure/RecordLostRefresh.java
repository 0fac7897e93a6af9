package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.LostRefresh;
import dev.freshet.sql.statement.StatementContext;
import java.time.Instant;
import java.util.List;

/** {@code system.record_lost_refresh(table_id, reason, started_at_epoch_ms, error)}. */
final class RecordLostRefresh implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.BIGINT, SqlType.TEXT, SqlType.BIGINT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    context
        .transaction()
        .current()
        .table(arguments.number(0))
        .ifPresent(
            table ->
                LostRefresh.record(
                    context.services().warehouse(),
                    table,
                    arguments.text(1),
                    Instant.ofEpochMilli(arguments.number(2)),
                    arguments.text(3)));
  }
}
