package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.parser.statement.DropTableNode;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Removal;
import dev.freshet.sql.table.TableKinds;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;

/** DROP TABLE, DROP DYNAMIC TABLE and DROP VIEW. */
public final class DropTable extends DefinitionStatement {
  private final DropTableNode node;

  public DropTable(DropTableNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    Tables tables = context.tables();
    List<Table> named = new ArrayList<>();
    for (Name name : node.tables()) {
      if (node.has(Modifier.IF_EXISTS) && tables.find(name).isEmpty()) {
        context.notice(
            (node.has(Modifier.VIEW) ? "view" : "table")
                + " \""
                + name
                + "\" does not exist, skipping");
      } else if (node.has(Modifier.VIEW)) {
        named.add(TableKinds.requireView(tables.existing(name), name));
      } else if (!node.has(Modifier.DYNAMIC)
          && !node.has(Modifier.FOREIGN)
          && tables.child(name).isPresent()) {
        tables.holder(name);
        tables.child(name).get().drop(context.transaction());
      } else {
        named.add(
            node.has(Modifier.DYNAMIC) ? tables.dynamic(name) : requireNamedKind(tables, name));
      }
    }
    new Removal(context.transaction(), named)
        .dropUnmanaged(node.has(Modifier.CASCADE), context::notice);
    String kind =
        node.has(Modifier.DYNAMIC)
            ? "DYNAMIC TABLE"
            : node.has(Modifier.FOREIGN) ? "FOREIGN TABLE" : "TABLE";
    return Result.ofCommand("DROP " + (node.has(Modifier.VIEW) ? "VIEW" : kind));
  }

  private Table requireNamedKind(Tables tables, Name name) {
    Table table = tables.existing(name);
    if (table.isForeign() != node.has(Modifier.FOREIGN)) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "\""
              + name
              + (table.isForeign()
                  ? "\" is a foreign table: use DROP FOREIGN TABLE"
                  : "\" is not a foreign table"));
    }
    if (table.isView()) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is a view: use DROP VIEW");
    }
    if (Definition.isDynamic(table)) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "\"" + name + "\" is a dynamic table: use DROP DYNAMIC TABLE");
    }
    return table;
  }
}
