package dev.freshet.sql.statement.access;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.access.DeclaredAccess;
import dev.freshet.sql.parser.statement.GrantNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.session.Database;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Acl;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.access.Roles;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * GRANT and REVOKE. Only an object's owner grants on it, and only an administrator grants roles.
 */
public final class Grant extends AccessStatement {
  private final GrantNode node;
  private final boolean gives;

  public Grant(GrantNode node) {
    this.node = node;
    gives = node.action() == GrantNode.Action.GRANT;
  }

  @Override
  public Result execute(StatementContext context) {
    if (node.subject() == GrantNode.Subject.ROLES) {
      context.rights().requireAdministrator("grant or revoke a role");
      node.grantees()
          .forEach(member -> member.placing(() -> changeGroups(context, role(context, member))));
      return Result.ofCommand(node.action() + " ROLE");
    }
    if (node.subject() == GrantNode.Subject.NEW_TABLES) {
      if (node.objects().isEmpty()) {
        onNewTables(context, "");
      }
      node.objects().forEach(name -> onNewTables(context, schema(context, name)));
      return Result.ofCommand("ALTER DEFAULT PRIVILEGES");
    }
    node.objects().forEach(name -> name.placing(() -> on(context, name)));
    return Result.ofCommand(node.action().name());
  }

  private void changeGroups(StatementContext context, Role member) {
    DeclaredAccess.requireUndeclared(member);
    Set<Long> groups = new HashSet<>(member.groups());
    for (Name name : node.granted()) {
      if (gives) {
        groups.add(role(context, name).id());
      } else {
        groups.remove(role(context, name).id());
      }
    }
    Roles.of(context.transaction().current())
        .with(member.withGroups(groups))
        .store(context.transaction());
  }

  private void on(StatementContext context, Name name) {
    Transaction transaction = context.transaction();
    WarehouseVersion version = transaction.current();
    switch (node.subject()) {
      case TABLES:
        Table table = context.tables().existing(name);
        DeclaredAccess.requireUndeclared(version, table);
        onTable(context, table);
        break;
      case ALL_TABLES:
        onAllTables(context, schema(context, name));
        break;
      case SCHEMAS:
        String schema = schema(context, name);
        context.rights().requireOwnerOfSchema(schema);
        DeclaredAccess.requireUndeclared(version, schema);
        Acls.setOfSchema(
            transaction,
            schema,
            changed(context, Acls.ofSchema(version, schema), Privilege.OF_SCHEMAS));
        break;
      default:
        if (!name.toString().equals(Database.NAME)) {
          throw new FreshetException(
              SqlState.UNKNOWN_DATABASE, "database \"" + name + "\" does not exist");
        }
        context.rights().requireAdministrator("grant or revoke on the database");
        Acls.setOfDatabase(
            transaction, changed(context, Acls.ofDatabase(version), Privilege.OF_DATABASE));
    }
  }

  /** A revoke is refused if a resource's grant would outlast it. */
  private void onAllTables(StatementContext context, String schema) {
    WarehouseVersion version = context.transaction().current();
    for (Table table : Schemas.tablesIn(version, schema)) {
      context.rights().requireOwner(table);
      if (!changed(context, Acls.of(table), Privilege.OF_TABLES)
          .toString()
          .equals(Acls.of(table).toString())) {
        DeclaredAccess.requireUndeclared(version, table);
        onTable(context, table);
      }
    }
  }

  private void onTable(StatementContext context, Table table) {
    Acls.set(context.transaction(), table, changed(context, Acls.of(table), Privilege.OF_TABLES));
  }

  private void onNewTables(StatementContext context, String schema) {
    List<Long> creators = new ArrayList<>();
    for (Name name : node.creators()) {
      name.placing(() -> context.rights().requireMemberOf(role(context, name)));
      creators.add(role(context, name).id());
    }
    for (long creator : creators.isEmpty() ? List.of(context.rights().roleId()) : creators) {
      Acl acl = Acls.ofNewTables(context.transaction().current(), creator, schema);
      Acls.setOfNewTables(
          context.transaction(), schema, changed(context, acl, Privilege.OF_TABLES));
    }
  }

  private Acl changed(StatementContext context, Acl before, Set<Privilege> applicable) {
    Set<Privilege> privileges = new HashSet<>();
    node.granted()
        .forEach(
            name ->
                name.placing(() -> privileges.addAll(Privilege.parse(name.text(), applicable))));
    Acl acl = before;
    for (Name name : node.grantees()) {
      long grantee = "public".equals(name.text()) ? Role.PUBLIC : role(context, name).id();
      acl = gives ? acl.granting(grantee, privileges) : acl.revoking(grantee, privileges);
      if (!gives
          && !Collections.disjoint(privileges, acl.grants().getOrDefault(Role.PUBLIC, Set.of()))) {
        context.notice("role \"" + name + "\" keeps what is granted to PUBLIC");
      }
    }
    return acl;
  }
}
