package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.ddl.TableOptions;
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
    Name table = Parser.parseName(arguments.text(0));
    String name = arguments.text(1).toLowerCase(Locale.ROOT);
    context
        .tables()
        .child(table)
        .ifPresentOrElse(
            child -> TableOptions.ignoreOnChild(context, child, name),
            () ->
                TableOptions.set(
                    context, context.tables().existing(table).id(), name, arguments.text(2)));
  }
}
