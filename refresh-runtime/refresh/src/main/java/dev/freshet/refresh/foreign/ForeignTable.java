package dev.freshet.refresh.foreign;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.util.HashMap;
import java.util.Map;

/** Where a foreign table's rows are. The warehouse has it as a table with columns and no rows. */
public final class ForeignTable {
  private static final String SERVER = "server";
  private static final String SCHEMA_NAME = "schema_name";
  private static final String TABLE_NAME = "table_name";

  private final Map<String, String> options;

  private ForeignTable(Map<String, String> options) {
    this.options = options;
  }

  public static ForeignTable of(Table table) {
    return new ForeignTable(StoredOptions.read(table.properties().get(Table.FOREIGN_OPTIONS)));
  }

  /** Makes a new table foreign. By default, it has the same schema and name on the server. */
  public static void define(
      Transaction transaction, Table table, ForeignServer server, Map<String, String> given) {
    Map<String, String> options =
        new HashMap<>(Map.of(SCHEMA_NAME, table.name().schema(), TABLE_NAME, table.name().name()));
    given.forEach(
        (key, value) -> {
          if (options.put(key, value) == null) {
            throw new FreshetException(
                SqlState.INVALID_PARAMETER_VALUE,
                "unknown option \"" + key + "\": use " + SCHEMA_NAME + " or " + TABLE_NAME);
          }
        });
    options.put(SERVER, server.name());
    transaction.setProperty(table.id(), Table.FOREIGN_OPTIONS, StoredOptions.write(options));
  }

  public String serverName() {
    return options.get(SERVER);
  }

  /** As a query on the server must spell it. */
  String remoteName() {
    return quote(options.get(SCHEMA_NAME)) + "." + quote(options.get(TABLE_NAME));
  }

  static String quote(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }
}
