package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.access.Custody;
import dev.freshet.sql.parser.statement.AlterTableNode;
import dev.freshet.sql.parser.statement.Alteration;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Schemas;
import dev.freshet.sql.table.TableKinds;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;

/** ALTER TABLE, ALTER DYNAMIC TABLE and ALTER VIEW. */
public final class AlterTable extends DefinitionStatement {
  private final AlterTableNode node;

  public AlterTable(AlterTableNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    Name name = node.table();
    boolean saysDynamic = node.has(Modifier.DYNAMIC);
    if (node.has(Modifier.IF_EXISTS) && context.tables().find(name).isEmpty()) {
      context.notice("relation \"" + name + "\" does not exist, skipping");
    } else {
      for (Alteration alteration : node.alterations()) {
        Table table = context.tables().named(name);
        if (saysDynamic) {
          TableKinds.requireDynamic(table, name);
        }
        if (node.has(Modifier.VIEW)) {
          TableKinds.requireView(table, name);
        }
        name.placing(() -> apply(context, table, alteration));
      }
    }
    String kind = saysDynamic ? "DYNAMIC TABLE" : "TABLE";
    return Result.ofCommand("ALTER " + (node.has(Modifier.VIEW) ? "VIEW" : kind));
  }

  /** A column's name chooses what is read from the source, so its owner alone may not set one. */
  private void alterForeign(StatementContext context, Table table, Alteration alteration) {
    context.rights().requireAdministrator("change the columns of a foreign table");
    Alteration.Action action = alteration.action();
    boolean addsPlainColumn =
        action == Alteration.Action.ADD_COLUMN
            && alteration.column().defaultValue().isEmpty()
            && alteration.key() == null;
    if (!addsPlainColumn
        && action != Alteration.Action.DROP_COLUMN
        && action != Alteration.Action.RENAME_COLUMN) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "the columns of foreign table \""
              + table.name()
              + "\" can only be added, dropped and renamed, and have no defaults or keys");
    }
    new ColumnChanges(context, node.table(), table).apply(alteration);
  }

  private void apply(StatementContext context, Table table, Alteration alteration) {
    WarehouseVersion version = context.transaction().current();
    Custody.requireToAlter(version, context.rights(), table, alteration.action());
    Ownership.requireUnmanaged(version, table);
    Name newName = alteration.newName();
    if (alteration.action() == Alteration.Action.RENAME) {
      TableName name = new TableName(table.name().schema(), newName.text());
      newName.placing(() -> NewTables.rename(context, table, name));
    } else if (alteration.action() == Alteration.Action.SET_SCHEMA) {
      newName.placing(() -> Schemas.requireWritable(version, newName.text()));
      if (!newName.text().equals(table.name().schema())) {
        NewTables.rename(context, table, new TableName(newName.text(), table.name().name()));
      }
    } else if (table.isView() && alteration.action() != Alteration.Action.RENAME_COLUMN) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "view \"" + table.name() + "\" can only be renamed: change it by CREATE OR REPLACE VIEW");
    } else if (table.isForeign()) {
      alterForeign(context, table, alteration);
    } else if (Definition.isDynamic(table)) {
      new DynamicChanges(context, table).apply(alteration);
    } else if (alteration.action() == Alteration.Action.ATTACH) {
      new PartitionMoves(context, table).attach(alteration.partition());
    } else if (alteration.action() == Alteration.Action.DETACH) {
      new PartitionMoves(context, table).detach(alteration.name());
    } else {
      new ColumnChanges(context, node.table(), table).apply(alteration);
    }
  }
}
