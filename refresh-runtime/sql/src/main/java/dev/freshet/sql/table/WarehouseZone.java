package dev.freshet.sql.table;

import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.WarehouseVersion;

/** The name of a warehouse's time zone, which the catalog keeps so that every process agrees. */
public final class WarehouseZone {
  private static final String PROPERTY = "time-zone";
  private static final String DEFAULT = "UTC";

  private WarehouseZone() {}

  public static String of(WarehouseVersion version) {
    return version.properties().getOrDefault(PROPERTY, DEFAULT);
  }

  public static void set(Transaction transaction, String name) {
    if (!of(transaction.current()).equals(name)) {
      transaction.setWarehouseProperty(PROPERTY, name);
    }
  }
}
