package dev.freshet.cli;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.logical.PhysicalTables;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Locale;

/** A dynamic table named on the command line: as it is stored, or as its resource is called. */
final class TableArgument {
  private TableArgument() {}

  /** Any table. */
  static Table find(Warehouse warehouse, String name) {
    WarehouseVersion version = warehouse.latest();
    return version
        .table(TableName.of(name))
        .or(() -> version.table(TableName.parse(name)))
        .or(() -> version.table(TableName.parse(name.replace('-', '_').toLowerCase(Locale.ROOT))))
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.UNDEFINED_TABLE,
                    "table \"" + name + "\" does not exist: see 'freshet status'"));
  }

  /** A dynamic table, or the head of a logical one. */
  static Table resolve(Warehouse warehouse, String name) {
    Table table = find(warehouse, name);
    return Definition.isDynamic(table)
        ? table
        : PhysicalTables.headOf(warehouse.latest(), table)
            .orElseThrow(
                () ->
                    new FreshetException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "\"" + name + "\" is not a dynamic table or a logical one"));
  }
}
