package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sync.SyncJobs;
import java.util.List;

/** {@code system.apply_sync_job(resource, name, spec_json)}. */
final class ApplySyncJob implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    SyncJobs.define(context.transaction(), arguments.text(0), arguments.text(1), arguments.text(2));
  }
}
