package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.resource.RecordExpressions;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sync.SyncJobs;
import dev.freshet.sync.spec.SyncSpec;
import dev.freshet.sync.spec.TargetSpec;
import java.util.List;

/** {@code system.apply_sync_job(resource, name, spec_json)}. */
final class ApplySyncJob implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    for (TargetSpec target : SyncSpec.parse(arguments.text(2)).targets()) {
      target.expressions().forEach(RecordExpressions::checkSyntax);
    }
    SyncJobs.define(context.transaction(), arguments.text(0), arguments.text(1), arguments.text(2));
  }
}
