package dev.freshet.sql.statement.access;

import dev.freshet.data.error.FreshetException;
import dev.freshet.sql.parser.statement.RoleNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.access.Roles;

/** A statement that changes who may do what. */
abstract class AccessStatement implements Statement {
  @Override
  public final Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public final boolean onlyDefines() {
    return true;
  }

  static Role role(StatementContext context, Name name) {
    Roles roles = Roles.of(context.transaction().current());
    try {
      return roles.existing(
          RoleNode.CURRENT_USER.equals(name.text()) ? context.rights().roleName() : name.text());
    } catch (FreshetException e) {
      throw name.place(e);
    }
  }

  /** Refuses a schema that does not exist, or that no one may change. */
  static String schema(StatementContext context, Name name) {
    name.placing(() -> Schemas.requireWritable(context.transaction().current(), name.toString()));
    return name.toString();
  }
}
