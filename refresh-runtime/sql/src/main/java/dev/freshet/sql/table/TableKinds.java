package dev.freshet.sql.table;

import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.logical.PhysicalTables;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;

/** Refuses a table of the wrong kind for a statement. Errors are placed at the name. */
public final class TableKinds {
  private TableKinds() {}

  public static Table requireDynamic(Table table, Name name) {
    if (!Definition.isDynamic(table)) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a dynamic table");
    }
    return table;
  }

  public static Table requireView(Table table, Name name) {
    if (!table.isView()) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a view");
    }
    return table;
  }

  /** The table, if statements may write its rows. */
  static Table requireOwnRows(WarehouseVersion version, Table table, Name name) {
    if (table.isForeign()) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "cannot change foreign table \"" + name + "\"");
    }
    if (PhysicalTables.headOf(version, table).isPresent()) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "cannot change logical table \""
              + name
              + "\": change the tables that it reads, and backfill it");
    }
    if (table.isView()) {
      throw name.error(
          SqlState.FEATURE_NOT_SUPPORTED,
          "changing the rows of view \""
              + name
              + "\" is not supported: change the tables that it reads");
    }
    if (Definition.isDynamic(table)) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "cannot change dynamic table \""
              + name
              + "\": change the tables that it reads, or its query with ALTER DYNAMIC TABLE ... AS");
    }
    return table;
  }
}
