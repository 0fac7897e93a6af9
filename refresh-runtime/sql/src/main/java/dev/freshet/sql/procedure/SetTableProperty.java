package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.ddl.TableOptions;
import dev.freshet.storage.catalog.Table;
import java.util.List;
import java.util.Locale;

/** {@code set_table_property(table, name, value)}, as in Hologres. */
final class SetTableProperty implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public boolean onlyDefines() {
    return true;
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Table table = context.tables().existing(Parser.parseName(arguments.text(0)));
    TableOptions.set(
        context, table.id(), arguments.text(1).toLowerCase(Locale.ROOT), arguments.text(2));
  }
}
