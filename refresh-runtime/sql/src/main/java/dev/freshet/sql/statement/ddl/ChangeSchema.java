package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.access.DeclaredAccess;
import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.OwnerNode;
import dev.freshet.sql.parser.statement.SchemaNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.statement.access.ChangeOwner;
import dev.freshet.sql.table.ChildTable;
import dev.freshet.sql.table.Removal;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;

/** CREATE, DROP and ALTER SCHEMA. */
public final class ChangeSchema extends DefinitionStatement {
  private final SchemaNode node;

  public ChangeSchema(SchemaNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    Name first = node.schemas().get(0);
    switch (node.action()) {
      case CREATE:
        boolean isNew = !Schemas.exists(context.transaction().current(), first.text());
        create(context, first);
        if (isNew && node.schemas().size() > 1) {
          new ChangeOwner(
                  new OwnerNode(
                      node.source(),
                      OwnerNode.Subject.SCHEMA,
                      List.of(first),
                      node.schemas().get(1)))
              .execute(context);
        }
        return Result.ofCommand("CREATE SCHEMA");
      case DROP:
        node.schemas().forEach(name -> name.placing(() -> drop(context, name.text())));
        return Result.ofCommand("DROP SCHEMA");
      default:
        first.placing(() -> rename(context, first.text(), node.schemas().get(1)));
        return Result.ofCommand("ALTER SCHEMA");
    }
  }

  private void create(StatementContext context, Name name) {
    Transaction transaction = context.transaction();
    String exists = "schema \"" + name + "\" already exists";
    if (!Schemas.exists(transaction.current(), name.text())) {
      context.rights().requireOnDatabase(Privilege.CREATE);
      name.placing(() -> Schemas.create(transaction, name.text()));
      Acls.setOfSchema(
          transaction,
          name.text(),
          Acls.ofSchema(transaction.current(), name.text()).withOwner(context.rights().roleId()));
    } else if (node.has(Modifier.IF_NOT_EXISTS)) {
      context.notice(exists + ", skipping");
    } else {
      throw name.error(SqlState.DUPLICATE_SCHEMA, exists);
    }
  }

  private void drop(StatementContext context, String name) {
    Transaction transaction = context.transaction();
    WarehouseVersion version = transaction.current();
    if (node.has(Modifier.IF_EXISTS) && !Schemas.exists(version, name)) {
      context.notice(Schemas.missing(name) + ", skipping");
      return;
    }
    requireToChange(context, name);
    Removal.ofDependants(transaction, "schema \"" + name + "\"", Schemas.tablesIn(version, name))
        .dropUnmanaged(node.has(Modifier.CASCADE), context::notice);
    for (ChildTable child : ChildTable.inSchema(transaction.current(), name)) {
      if (!node.has(Modifier.CASCADE)) {
        throw new FreshetException(
            SqlState.DEPENDANTS_EXIST,
            String.format(
                "cannot drop schema \"%s\" because partition \"%s\" is in it: use DROP ... CASCADE",
                name, child.name()));
      }
      context.rights().requireOwner(child.parent());
      context.notice("drop cascades to partition " + child.name());
      child.drop(transaction);
    }
    Schemas.drop(transaction, name);
  }

  private static void requireToChange(StatementContext context, String name) {
    WarehouseVersion version = context.transaction().current();
    Schemas.requireWritable(version, name);
    context.rights().requireOwnerOfSchema(name);
    DeclaredAccess.requireUndeclared(version, name);
  }

  private void rename(StatementContext context, String name, Name newName) {
    Transaction transaction = context.transaction();
    WarehouseVersion version = transaction.current();
    requireToChange(context, name);
    create(context, newName);
    Acls.copySchema(transaction, name, newName.text());
    for (Table table : Schemas.tablesIn(version, name)) {
      Ownership.requireUnmanaged(version, table);
      NewTables.rename(context, table, new TableName(newName.text(), table.name().name()));
    }
    for (ChildTable child : ChildTable.inSchema(version, name)) {
      child.rename(transaction, new TableName(newName.text(), child.name().name()));
    }
    Schemas.setComment(transaction, newName.text(), Schemas.commentOf(version, name).orElse(null));
    Schemas.drop(transaction, name);
  }
}
