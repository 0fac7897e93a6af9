package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.logical.LogicalTables;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.catalog.TableName;
import java.time.Instant;
import java.util.List;

/** {@code system.apply_logical_table(resource, table_name, spec_json)}. */
final class ApplyLogicalTable implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    LogicalTables.apply(
        context.services().warehouse(),
        context.transaction(),
        arguments.text(0),
        TableName.parse(arguments.text(1)),
        arguments.text(2),
        Instant.now());
  }
}
