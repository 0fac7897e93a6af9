package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.PastTables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.WriteCounts;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** {@code rollback_to_version(table, version)} and {@code rollback_to_timestamp(table, time)}. */
enum RollBack implements Procedure {
  TO_VERSION(SqlType.BIGINT),
  TO_TIMESTAMP(SqlType.TIMESTAMPTZ);

  private final SqlType momentType;

  RollBack(SqlType momentType) {
    this.momentType = momentType;
  }

  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, momentType);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Name name = Parser.parseName(arguments.text(0));
    Table table = context.tables().wholeWritable(name);
    Transaction transaction = context.transaction();
    Table then = PastTables.at(transaction.past(), table.name(), arguments.value(1));
    if (then.id() != table.id()) {
      throw refusal(table, "another table had its name then");
    }
    for (Column column : table.columns()) {
      if (then.schema().indexOf(column.fieldId()) < 0) {
        throw refusal(
            table, "column \"" + column.name() + "\" has since been added or given a new type");
      }
    }
    WriteCounts counts = transaction.restore(then, context.cancellation()::check);
    context.notice(
        String.format(
            "rolled back \"%s\": %d rows inserted, %d deleted",
            table.name(), counts.inserted(), counts.deleted()));
  }

  private static FreshetException refusal(Table table, String reason) {
    return new FreshetException(
        SqlState.NOT_IN_PREREQUISITE_STATE,
        String.format(
            "cannot roll back \"%s\", as %s: use INSERT OVERWRITE with a query FOR VERSION AS OF",
            table.name(), reason));
  }
}
