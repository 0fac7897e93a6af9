package dev.freshet.storage.access;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What one role may do. A role that has been dropped may do nothing. */
public final class Rights {
  /** How the message about a missing privilege starts. */
  public static final String DENIED = "permission denied for ";

  private final long roleId;
  private final WarehouseVersion current;
  private final WarehouseVersion base;
  private final WarehouseVersion latest;
  private final Roles roles;
  private final boolean isAdministrator;
  private final Set<Long> actsAs;

  private Rights(
      long roleId, WarehouseVersion current, WarehouseVersion base, WarehouseVersion latest) {
    this.roleId = roleId;
    this.current = current;
    this.base = base;
    this.latest = latest;
    roles = Roles.of(Roles.textIn(current).equals(Roles.textIn(base)) ? latest : current);
    isAdministrator =
        roles.find(roleId).filter(role -> role.has(Role.Trait.ADMINISTRATOR)).isPresent();
    actsAs = roles.reachedFrom(roleId);
    if (!actsAs.isEmpty()) {
      actsAs.add(Role.PUBLIC);
    }
  }

  public static Rights at(WarehouseVersion version, long roleId) {
    return new Rights(roleId, version, version, version);
  }

  /**
   * The newest rights, but for what the transaction has changed itself. So keeping a transaction
   * open does not keep a right that has been revoked.
   */
  public static Rights within(Transaction transaction, WarehouseVersion latest, long roleId) {
    return new Rights(roleId, transaction.current(), transaction.base(), latest);
  }

  /** Those of the owner of a view or a dynamic table. */
  public Rights ofOwner(Table table) {
    return of(aclOf(table).owner());
  }

  public Rights of(long otherRoleId) {
    return new Rights(otherRoleId, current, base, latest);
  }

  public long roleId() {
    return roleId;
  }

  public String roleName() {
    return roles.nameOf(roleId);
  }

  public Roles roles() {
    return roles;
  }

  public boolean isAdministrator() {
    return isAdministrator;
  }

  /** Whether it has the rights of another role. */
  public boolean actsAs(long otherRoleId) {
    return isAdministrator || actsAs.contains(otherRoleId);
  }

  public boolean has(Table table, Privilege privilege) {
    return isAdministrator
        || aclOf(table).allows(actsAs, privilege)
            && hasOnSchema(table.name().schema(), Privilege.USAGE);
  }

  /** Whether it may know of the table, which takes any privilege on it. */
  public boolean sees(Table table) {
    return Privilege.OF_TABLES.stream().anyMatch(privilege -> has(table, privilege));
  }

  public boolean hasOnSchema(String schema, Privilege privilege) {
    return isAdministrator || aclOfSchema(schema).allows(actsAs, privilege);
  }

  public boolean hasOnDatabase(Privilege privilege) {
    return isAdministrator || newest(Acls::ofDatabase).allows(actsAs, privilege);
  }

  /** Any one of the privileges will do. */
  public void require(Table table, Privilege... anyOf) {
    if (Arrays.stream(anyOf).noneMatch(privilege -> has(table, privilege))) {
      requireOnSchema(table.name().schema(), Privilege.USAGE);
      throw denied(
          "table " + table.name(),
          Arrays.stream(anyOf).map(Privilege::name).collect(Collectors.joining(" or ")));
    }
  }

  public void requireOnSchema(String schema, Privilege privilege) {
    if (!hasOnSchema(schema, privilege)) {
      throw denied("schema " + schema, privilege.name());
    }
  }

  public void requireOnDatabase(Privilege privilege) {
    if (!hasOnDatabase(privilege)) {
      throw denied("the database", privilege.name());
    }
  }

  public void requireOwner(Table table) {
    if (!actsAs(aclOf(table).owner())) {
      throw refusal("must be owner of table " + table.name());
    }
  }

  public void requireOwnerOfSchema(String schema) {
    if (!actsAs(aclOfSchema(schema).owner())) {
      throw refusal("must be owner of schema " + schema);
    }
  }

  public void requireMemberOf(Role role) {
    if (!actsAs(role.id())) {
      throw refusal("must be member of role \"" + role.name() + "\"");
    }
  }

  /** The action completes "only an administrator may". */
  public void requireAdministrator(String action) {
    if (!isAdministrator) {
      throw refusal("permission denied: only an administrator may " + action);
    }
  }

  private Acl aclOf(Table table) {
    return newest(version -> Acls.of(version.table(table.id()).orElse(table)));
  }

  private Acl aclOfSchema(String schema) {
    return newest(version -> Acls.ofSchema(version, schema));
  }

  private Acl newest(Function<WarehouseVersion, Acl> aclIn) {
    Acl own = aclIn.apply(current);
    return latest == base || !own.toString().equals(aclIn.apply(base).toString())
        ? own
        : aclIn.apply(latest);
  }

  private FreshetException denied(String object, String privilege) {
    return refusal(DENIED + object + ": role \"" + roleName() + "\" needs " + privilege);
  }

  private static FreshetException refusal(String message) {
    return new FreshetException(SqlState.INSUFFICIENT_PRIVILEGE, message);
  }
}
