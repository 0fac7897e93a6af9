package dev.freshet.storage;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The tables that a loader has yet to fill for the first time, and which are thus incomplete. */
public final class FirstLoads {
  private static final String PREFIX = "first-load.";

  private FirstLoads() {}

  /** The table need not exist yet. */
  public static void expect(Transaction transaction, TableName table, String loader) {
    transaction.setWarehouseProperty(PREFIX + table, loader);
  }

  /** Ends the wait for those of a loader's tables that pass a test. */
  public static void end(Transaction transaction, String loader, Predicate<TableName> tables) {
    for (Map.Entry<String, String> entry :
        Map.copyOf(transaction.current().properties()).entrySet()) {
      if (entry.getKey().startsWith(PREFIX)
          && entry.getValue().equals(loader)
          && tables.test(TableName.parse(entry.getKey().substring(PREFIX.length())))) {
        transaction.setWarehouseProperty(entry.getKey(), null);
      }
    }
  }

  /** Who has yet to load the table, if anyone. */
  public static Optional<String> loaderOf(WarehouseVersion version, Table table) {
    return Optional.ofNullable(version.properties().get(PREFIX + table.name()));
  }
}
