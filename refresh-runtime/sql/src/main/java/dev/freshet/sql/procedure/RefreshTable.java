package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.statement.StatementContext;
import java.util.List;

/**
 * {@code system.refresh_table(table_id)}: REFRESH DYNAMIC TABLE for a caller that has only the id.
 * It reads what is committed, and commits by itself.
 */
final class RefreshTable implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.BIGINT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    context.services().refresher().refresh(List.of(arguments.number(0)), context.cancellation());
  }
}
