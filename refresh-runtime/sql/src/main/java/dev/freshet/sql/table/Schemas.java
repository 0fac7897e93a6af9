package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.catalog.Declaration;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The schemas of a warehouse. One exists if it was created, or while a table is in it, so no race
 * and no other writer can leave a table without its schema.
 */
public final class Schemas {
  /** Its value says whether the schema was created; only the default one is so from the start. */
  private static final String CREATED = "schema.";

  private static final String COMMENT = "schema-comment.";

  private Schemas() {}

  public static Set<String> all(WarehouseVersion version) {
    Set<String> names = new TreeSet<>(Set.of(TableName.DEFAULT_SCHEMA));
    version.properties().keySet().stream()
        .filter(key -> key.startsWith(CREATED))
        .forEach(key -> names.add(key.substring(CREATED.length())));
    names.removeIf(name -> !wasCreated(version, name));
    names.add(SystemTables.SCHEMA);
    version.tables().forEach(table -> names.add(table.name().schema()));
    return names;
  }

  public static boolean exists(WarehouseVersion version, String name) {
    return wasCreated(version, name) || isBuiltIn(name) || !tablesIn(version, name).isEmpty();
  }

  private static boolean wasCreated(WarehouseVersion version, String name) {
    String value = version.properties().get(CREATED + name);
    return value == null ? name.equals(TableName.DEFAULT_SCHEMA) : Boolean.parseBoolean(value);
  }

  public static List<Table> tablesIn(WarehouseVersion version, String name) {
    return version.tables().stream()
        .filter(table -> table.name().schema().equals(name))
        .collect(Collectors.toList());
  }

  /** Refuses a schema that tables cannot be put in, or that cannot be changed. */
  public static void requireWritable(WarehouseVersion version, String name) {
    refuseSystem(name);
    if (!exists(version, name)) {
      throw new FreshetException(SqlState.UNKNOWN_SCHEMA, missing(name));
    }
  }

  public static String missing(String name) {
    return "schema \"" + name + "\" does not exist";
  }

  public static boolean isBuiltIn(String name) {
    return name.equals(SystemTables.SCHEMA)
        || name.equals(Declaration.PG_CATALOG)
        || name.equals(Declaration.INFORMATION_SCHEMA);
  }

  static void refuseSystem(String name) {
    if (isBuiltIn(name)) {
      throw new FreshetException(
          SqlState.INSUFFICIENT_PRIVILEGE, "schema \"" + name + "\" is read-only");
    }
  }

  /** Creates the schema unless it exists. */
  public static void create(Transaction transaction, String name) {
    refuseSystem(name);
    if (name.startsWith("pg_")) {
      throw new FreshetException(
          SqlState.RESERVED_NAME, "unacceptable schema name \"" + name + "\": it is reserved");
    }
    if (!wasCreated(transaction.current(), name)) {
      transaction.setWarehouseProperty(CREATED + name, "true");
    }
  }

  /** The caller has emptied it. */
  public static void drop(Transaction transaction, String name) {
    transaction.setWarehouseProperty(
        CREATED + name, name.equals(TableName.DEFAULT_SCHEMA) ? "false" : null);
    setComment(transaction, name, null);
    Acls.forgetSchema(transaction, name);
  }

  public static Optional<String> commentOf(WarehouseVersion version, String name) {
    return Optional.ofNullable(version.properties().get(COMMENT + name));
  }

  /** Null removes the comment. */
  public static void setComment(Transaction transaction, String name, String text) {
    transaction.setWarehouseProperty(COMMENT + name, text);
  }
}
