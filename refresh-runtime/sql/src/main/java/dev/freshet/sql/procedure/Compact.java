package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** {@code compact(table)}. It changes no row, so it commits apart from the caller's transaction. */
final class Compact implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Table table = context.tables().holder(Parser.parseName(arguments.text(0)));
    context.services().warehouse().upkeep().compact(table.id(), context.cancellation()::check);
  }
}
