package dev.freshet.sql.statement.access;

import dev.freshet.sql.access.DeclaredAccess;
import dev.freshet.sql.access.Possessions;
import dev.freshet.sql.parser.statement.OwnerNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.Table;

/** OWNER TO and REASSIGN OWNED. One gives only to a role that one may act as. */
public final class ChangeOwner extends AccessStatement {
  private final OwnerNode node;

  public ChangeOwner(OwnerNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    Role owner = role(context, node.newOwner());
    node.newOwner().placing(() -> context.rights().requireMemberOf(owner));
    Name first = node.names().get(0);
    switch (node.subject()) {
      case TABLE:
        first.placing(() -> give(context, context.tables().existing(first), owner));
        return Result.ofCommand("ALTER TABLE");
      case SCHEMA:
        first.placing(() -> give(context, schema(context, first), owner));
        return Result.ofCommand("ALTER SCHEMA");
      default:
        for (Name name : node.names()) {
          Role former = role(context, name);
          name.placing(() -> context.rights().requireMemberOf(former));
          Possessions owned = new Possessions(context.transaction().current(), former);
          owned.schemas().forEach(schema -> give(context, schema, owner));
          owned.tables().forEach(table -> give(context, table, owner));
        }
        return Result.ofCommand("REASSIGN OWNED");
    }
  }

  private static void give(StatementContext context, Table table, Role owner) {
    DeclaredAccess.requireUndeclared(context.transaction().current(), table);
    Rights rights = context.rights();
    if (!rights.isAdministrator()) {
      rights.of(owner.id()).requireOnSchema(table.name().schema(), Privilege.CREATE);
    }
    Acls.set(context.transaction(), table, Acls.of(table).withOwner(owner.id()));
  }

  private static void give(StatementContext context, String schema, Role owner) {
    Transaction transaction = context.transaction();
    context.rights().requireOwnerOfSchema(schema);
    DeclaredAccess.requireUndeclared(transaction.current(), schema);
    Acls.setOfSchema(
        transaction, schema, Acls.ofSchema(transaction.current(), schema).withOwner(owner.id()));
  }
}
