package dev.freshet.storage.access;

import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Set;

/** Where each object's {@link Acl} is kept, and what it is until one is set. */
public final class Acls {
  private static final String OF_TABLE = "acl";
  private static final String OF_DATABASE = "acl";
  private static final String OF_SCHEMA = "schema-acl.";
  private static final String OF_NEW_TABLES = "default-acl.";

  private static final Acl PRIVATE = Acl.ownedBy(Role.ADMIN);
  private static final Acl USABLE = PRIVATE.granting(Role.PUBLIC, Set.of(Privilege.USAGE));
  private static final Acl CONNECTABLE = PRIVATE.granting(Role.PUBLIC, Set.of(Privilege.CONNECT));

  private Acls() {}

  public static Acl of(Table table) {
    return parse(table.properties().get(OF_TABLE), PRIVATE);
  }

  /** Anyone may use a new schema, so a grant on one of its tables is enough to read that. */
  public static Acl ofSchema(WarehouseVersion version, String schema) {
    return parse(version.properties().get(OF_SCHEMA + schema), USABLE);
  }

  public static Acl ofDatabase(WarehouseVersion version) {
    return parse(version.properties().get(OF_DATABASE), CONNECTABLE);
  }

  /** What is granted on the tables that a role creates in a schema, or in any if that is empty. */
  public static Acl ofNewTables(WarehouseVersion version, long creator, String schema) {
    return parse(version.properties().get(newTablesKey(creator, schema)), Acl.ownedBy(creator));
  }

  /** The owner and the grants with which a role's new table starts. */
  public static Acl forNewTable(WarehouseVersion version, long creator, String schema) {
    Acl acl = ofNewTables(version, creator, "");
    for (var grant : ofNewTables(version, creator, schema).grants().entrySet()) {
      acl = acl.granting(grant.getKey(), grant.getValue());
    }
    return acl;
  }

  /** As with the other setters, the value that is there already changes nothing. */
  public static void set(Transaction transaction, Table table, Acl acl) {
    transaction.setProperty(table.id(), OF_TABLE, unlessDefault(acl, PRIVATE));
  }

  public static void setOfSchema(Transaction transaction, String schema, Acl acl) {
    transaction.setWarehouseProperty(OF_SCHEMA + schema, unlessDefault(acl, USABLE));
  }

  public static void setOfDatabase(Transaction transaction, Acl acl) {
    transaction.setWarehouseProperty(OF_DATABASE, unlessDefault(acl, CONNECTABLE));
  }

  public static void setOfNewTables(Transaction transaction, String schema, Acl acl) {
    transaction.setWarehouseProperty(
        newTablesKey(acl.owner(), schema), acl.grants().isEmpty() ? null : acl.toString());
  }

  /** Gives one schema all that is kept about another. */
  public static void copySchema(Transaction transaction, String from, String to) {
    WarehouseVersion version = transaction.current();
    setOfSchema(transaction, to, ofSchema(version, from));
    for (Role role : Roles.of(version).all()) {
      setOfNewTables(transaction, to, ofNewTables(version, role.id(), from));
    }
  }

  /** So that a later schema of the same name starts afresh. */
  public static void forgetSchema(Transaction transaction, String schema) {
    setOfSchema(transaction, schema, USABLE);
    for (Role role : Roles.of(transaction.current()).all()) {
      setOfNewTables(transaction, schema, Acl.ownedBy(role.id()));
    }
  }

  private static String newTablesKey(long creator, String schema) {
    return OF_NEW_TABLES + creator + "." + schema;
  }

  private static Acl parse(String text, Acl ifMissing) {
    return text == null ? ifMissing : Acl.parse(text);
  }

  private static String unlessDefault(Acl acl, Acl initial) {
    return acl.toString().equals(initial.toString()) ? null : acl.toString();
  }
}
