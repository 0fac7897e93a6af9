package dev.freshet.sql.statement.access;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.access.DeclaredAccess;
import dev.freshet.sql.access.Possessions;
import dev.freshet.sql.access.ScramVerifier;
import dev.freshet.sql.parser.statement.RoleNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.access.Roles;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** CREATE, ALTER and DROP ROLE. */
public final class ChangeRole extends AccessStatement {
  private final RoleNode node;

  public ChangeRole(RoleNode node) {
    this.node = node;
  }

  @Override
  public Result execute(StatementContext context) {
    Name first = node.roles().get(0);
    if (!changesOwnPassword(context)) {
      context.rights().requireAdministrator("create, change or drop a role");
    }
    switch (node.action()) {
      case CREATE:
        first.placing(
            () ->
                Roles.of(context.transaction().current())
                    .adding(first.text())
                    .store(context.transaction()));
        first.placing(() -> alter(context, role(context, first)));
        return Result.ofCommand("CREATE ROLE");
      case ALTER:
        first.placing(() -> alter(context, role(context, first)));
        return Result.ofCommand("ALTER ROLE");
      default:
        node.roles().forEach(name -> name.placing(() -> drop(context, name)));
        return Result.ofCommand("DROP ROLE");
    }
  }

  /** A member of a role may act as it, but not take over its login. */
  private boolean changesOwnPassword(StatementContext context) {
    return node.action() == RoleNode.Action.ALTER
        && node.canLogIn().isEmpty()
        && node.isAdministrator().isEmpty()
        && node.newName().isEmpty()
        && node.groups().isEmpty()
        && role(context, node.roles().get(0)).id()
            == context.identity().ofSessionUser(context.rights()).roleId();
  }

  private void alter(StatementContext context, Role before) {
    DeclaredAccess.requireUndeclared(before);
    Role role =
        with(
            with(before, Role.Trait.LOGIN, node.canLogIn()),
            Role.Trait.ADMINISTRATOR,
            node.isAdministrator());
    if (node.password().isPresent()) {
      role = role.withVerifier(ScramVerifier.toStore(node.password().get(), before.verifier()));
    }
    Set<Long> groups = new HashSet<>(role.groups());
    node.groups().forEach(group -> groups.add(role(context, group).id()));
    role = role.withGroups(groups).withName(node.newName().map(Name::text).orElse(role.name()));
    Roles.of(context.transaction().current()).with(role).store(context.transaction());
  }

  private static Role with(Role role, Role.Trait trait, Optional<Boolean> wanted) {
    return wanted.map(on -> on ? role.with(trait) : role.without(trait)).orElse(role);
  }

  private void drop(StatementContext context, Name name) {
    WarehouseVersion version = context.transaction().current();
    Roles roles = Roles.of(version);
    if (node.action() == RoleNode.Action.DROP_IF_EXISTS && roles.find(name.text()).isEmpty()) {
      context.notice("role \"" + name + "\" does not exist, skipping");
      return;
    }
    Role role = role(context, name);
    DeclaredAccess.requireUndeclared(role);
    Roles remaining = roles.without(role);
    if (role.id() == context.rights().roleId()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE, "current user cannot be dropped");
    }
    List<String> owned = new Possessions(version, role).names();
    if (!owned.isEmpty()) {
      throw new FreshetException(
          SqlState.DEPENDANTS_EXIST,
          String.format(
              "role \"%s\" cannot be dropped because it owns %s: use REASSIGN OWNED first",
              role.name(), String.join(", ", owned)));
    }
    remaining.store(context.transaction());
  }
}
