package dev.freshet.sql.resource;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sql.logical.PhysicalTables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.SyncJobs;
import java.util.Optional;

/**
 * Which resource, written {@code Kind/name}, manages a table. SQL may not redefine such a table.
 */
public final class Ownership {
  /** On a dynamic or logical table. A SyncJob's targets are recorded with the job. */
  private static final String PROPERTY = "resource";

  private Ownership() {}

  public static Optional<String> resourceOf(WarehouseVersion version, Table table) {
    Table holder = PhysicalTables.headOf(version, table).orElse(table);
    return Optional.ofNullable(holder.properties().get(PROPERTY))
        .or(() -> SyncJobs.resourceManaging(version, table.name()));
  }

  /** The dynamic or logical table that the resource manages. */
  public static Optional<Table> tableOf(WarehouseVersion version, String resource) {
    return version.tables().stream()
        .filter(table -> resource.equals(table.properties().get(PROPERTY)))
        .findFirst();
  }

  public static void assign(Transaction transaction, Table table, String resource) {
    if (!resource.equals(table.properties().get(PROPERTY))) {
      transaction.setProperty(table.id(), PROPERTY, resource);
    }
  }

  public static void release(Transaction transaction, Table table) {
    transaction.setProperty(table.id(), PROPERTY, null);
  }

  public static FreshetException nameTaken(TableName name, Optional<String> manager) {
    return new FreshetException(
        SqlState.DUPLICATE_TABLE,
        "table \""
            + name
            + "\" already exists"
            + manager.map(other -> ", and is managed by " + other).orElse("")
            + ": choose another name");
  }

  public static void requireUnmanaged(WarehouseVersion version, Table table) {
    Optional<String> resource = resourceOf(version, table);
    if (resource.isPresent()) {
      throw new FreshetException(
          SqlState.NOT_IN_PREREQUISITE_STATE,
          "table \""
              + table.name()
              + "\" is managed by "
              + resource.get()
              + ": change or delete that resource instead");
    }
  }
}
