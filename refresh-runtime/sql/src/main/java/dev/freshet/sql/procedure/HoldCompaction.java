package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.Upkeep;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * Hologres's {@code hg_internal_copy_data_before(table)} and {@code _after(table)}, which hold and
 * release compaction. They act at once and for all sessions, whatever becomes of the transaction.
 */
enum HoldCompaction implements Procedure {
  BEFORE_LOAD(Upkeep::hold),
  AFTER_LOAD(Upkeep::release);

  private final ObjLongConsumer<Upkeep> action;

  HoldCompaction(ObjLongConsumer<Upkeep> action) {
    this.action = action;
  }

  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Table table = context.tables().holder(Parser.parseName(arguments.text(0)));
    action.accept(context.services().warehouse().upkeep(), table.id());
  }
}
