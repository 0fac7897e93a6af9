package dev.freshet.sql.procedure;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.ddl.NewTables;
import java.util.List;

/** {@code hg_create_table_like(table, query)}: an empty table with the query's columns. */
final class CreateTableLike implements Procedure {
  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    var query = context.planner().query(Parser.parseQuery(arguments.text(1)));
    Name name = Parser.parseName(arguments.text(0));
    NewTables.announce(context, NewTables.create(context, name, query.columnNames(), query.plan()));
  }
}
