package dev.freshet.sql.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Acl;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.access.Roles;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.HashSet;
import java.util.Set;

/**
 * The users, schemas, owners and grants that resources declare. What is declared is all there is:
 * applying it removes the rest, and SQL may not change it. Applying it again changes nothing.
 */
public final class DeclaredAccess {
  private static final String TABLE_MARK = "acl-declared";
  private static final String SCHEMA_MARK = "schema-acl-declared.";

  private DeclaredAccess() {}

  /** Takes a Warehouse's {@code users}, each with its {@code password}, and its {@code schemas}. */
  public static void applyToWarehouse(Transaction transaction, JsonNode spec) {
    applyUsers(transaction, spec.path("users"));
    Set<String> declared = new HashSet<>();
    for (JsonNode schema : spec.path("schemas")) {
      String name = schema.path("name").asText();
      Schemas.create(transaction, name);
      if (declaresAccess(schema)) {
        declared.add(name);
        Acl acl = aclOf(transaction, schema, Privilege.OF_SCHEMAS);
        Acls.setOfSchema(transaction, name, acl.granting(Role.PUBLIC, Set.of(Privilege.USAGE)));
        transaction.setWarehouseProperty(SCHEMA_MARK + name, "");
      }
    }
    for (String name : Schemas.all(transaction.current())) {
      if (!declared.contains(name) && isDeclared(transaction.current(), name)) {
        Acls.forgetSchema(transaction, name);
        transaction.setWarehouseProperty(SCHEMA_MARK + name, null);
      }
    }
  }

  /** A user that is no longer declared is dropped, or only loses its login if it owns something. */
  private static void applyUsers(Transaction transaction, JsonNode users) {
    Roles roles = Roles.of(transaction.current());
    Set<String> declared = new HashSet<>();
    for (JsonNode user : users) {
      String name = user.path("name").asText();
      if (!declared.add(name)) {
        throw new FreshetException(
            SqlState.DUPLICATE_OBJECT, "user \"" + name + "\" is declared twice");
      }
      roles = roles.find(name).isPresent() ? roles : roles.adding(name);
      roles = roles.with(asDeclared(roles.existing(name), user));
    }
    for (Role old : roles.all()) {
      if (old.has(Role.Trait.DECLARED) && !declared.contains(old.name())) {
        Role role = roles.existing(old.name());
        roles =
            new Possessions(transaction.current(), role).names().isEmpty()
                ? roles.without(role)
                : roles.with(
                    asDeclared(role, MissingNode.getInstance()).without(Role.Trait.DECLARED));
      }
    }
    for (JsonNode user : users) {
      Set<Long> groups = new HashSet<>();
      for (JsonNode group : user.path("memberOf")) {
        groups.add(roles.existing(group.asText()).id());
      }
      roles = roles.with(roles.existing(user.path("name").asText()).withGroups(groups));
    }
    roles.store(transaction);
  }

  private static Role asDeclared(Role before, JsonNode user) {
    String verifier = ScramVerifier.toStore(user.path("password").asText(""), before.verifier());
    Role role = before.with(Role.Trait.DECLARED).withVerifier(verifier).withGroups(Set.of());
    role = verifier == null ? role.without(Role.Trait.LOGIN) : role.with(Role.Trait.LOGIN);
    return user.path("administrator").asBoolean()
        ? role.with(Role.Trait.ADMINISTRATOR)
        : role.without(Role.Trait.ADMINISTRATOR);
  }

  /**
   * Takes the {@code owner} and {@code grants} of a table's resource. With neither, they are left
   * to SQL, and any that were declared before are withdrawn.
   */
  public static void applyToTable(Transaction transaction, Table table, JsonNode spec) {
    if (declaresAccess(spec) || isDeclared(table)) {
      Acls.set(transaction, table, aclOf(transaction, spec, Privilege.OF_TABLES));
      transaction.setProperty(table.id(), TABLE_MARK, declaresAccess(spec) ? "" : null);
    }
  }

  private static boolean declaresAccess(JsonNode spec) {
    return spec.hasNonNull("owner") || spec.hasNonNull("grants");
  }

  private static Acl aclOf(Transaction transaction, JsonNode spec, Set<Privilege> applicable) {
    Roles roles = Roles.of(transaction.current());
    Acl acl = Acl.ownedBy(roles.existing(spec.path("owner").asText(Role.ADMIN_NAME)).id());
    for (JsonNode grant : spec.path("grants")) {
      for (JsonNode privilege : grant.path("privileges")) {
        acl =
            acl.granting(
                roles.granteeId(grant.path("to").asText()),
                Privilege.parse(privilege.asText(), applicable));
      }
    }
    return acl;
  }

  static boolean isDeclared(Table table) {
    return table.properties().containsKey(TABLE_MARK);
  }

  private static boolean isDeclared(WarehouseVersion version, String schema) {
    return version.properties().containsKey(SCHEMA_MARK + schema);
  }

  /** A table that its resource has left behind is free again. */
  public static void requireUndeclared(WarehouseVersion version, Table table) {
    if (isDeclared(table)) {
      Ownership.requireUnmanaged(version, table);
    }
  }

  public static void requireUndeclared(WarehouseVersion version, String schema) {
    if (isDeclared(version, schema)) {
      throw declaredByWarehouse("schema \"" + schema + "\"");
    }
  }

  public static void requireUndeclared(Role role) {
    if (role.has(Role.Trait.DECLARED)) {
      throw declaredByWarehouse("role \"" + role.name() + "\"");
    }
  }

  private static FreshetException declaredByWarehouse(String subject) {
    return new FreshetException(
        SqlState.NOT_IN_PREREQUISITE_STATE,
        subject + " is managed by the Warehouse resource: change that instead");
  }
}
