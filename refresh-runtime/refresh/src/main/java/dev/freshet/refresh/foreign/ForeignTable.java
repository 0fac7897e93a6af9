package dev.freshet.refresh.foreign;

import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Where a foreign table's rows are. The warehouse has it as a table with columns and no rows. */
public final class ForeignTable {
  private static final String SERVER = "server";
  private static final String WRAPPER = "wrapper";

  private final Map<String, String> options;

  private ForeignTable(Map<String, String> options) {
    this.options = options;
  }

  public static ForeignTable of(Table table) {
    return new ForeignTable(StoredOptions.read(table.properties().get(Table.FOREIGN_OPTIONS)));
  }

  /** Whether a table can change at any time with no sign of it. */
  public static boolean isLive(Table table) {
    return table.isForeign() && !of(table).wrapper().hasSnapshots();
  }

  /** Makes a new table foreign. By default, it has the same name on the server. */
  public static void define(
      Transaction transaction, Table table, ForeignServer server, Map<String, String> given) {
    Wrapper wrapper = server.wrapper();
    Wrapper.requireKnown(given, wrapper.tableOptions);
    Map<String, String> options = new HashMap<>(given);
    if (wrapper == Wrapper.FILES) {
      options.putIfAbsent("folder", table.name().name());
      String format = options.getOrDefault("format", "").toLowerCase(Locale.ROOT);
      if (!List.of("csv", "parquet").contains(format)) {
        throw Wrapper.invalid("option \"format\" must be csv or parquet");
      }
      options.put("format", format);
    } else {
      options.putIfAbsent("table_name", table.name().name());
      if (wrapper != Wrapper.JDBC || server.url().isPostgres()) {
        options.putIfAbsent("schema_name", table.name().schema());
      }
    }
    options.put(SERVER, server.name());
    options.put(WRAPPER, wrapper.toString());
    transaction.setProperty(table.id(), Table.FOREIGN_OPTIONS, StoredOptions.write(options));
  }

  public String serverName() {
    return options.get(SERVER);
  }

  public Wrapper wrapper() {
    return Wrapper.named(options.get(WRAPPER));
  }

  Map<String, String> options() {
    return options;
  }
}
