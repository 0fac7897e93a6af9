package dev.freshet.sql.system;

import dev.freshet.storage.access.Privilege;
import dev.freshet.storage.access.Rights;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Which rows of the system tables a role sees: those in which every column that names a table or a
 * schema names one that it has a privilege on. Rows that name neither are for administrators.
 */
final class Visibility {
  private static final Set<String> TABLE_COLUMNS = Set.of("table_name", "source_name");
  private static final String SCHEMA_COLUMN = "schema_name";

  private final Rights rights;

  /** A dot in a name can make two tables read alike, and then both must be visible. */
  private final Map<String, Boolean> byTableName = new HashMap<>();

  Visibility(WarehouseVersion version, Rights rights) {
    this.rights = rights;
    version
        .tables()
        .forEach(
            table ->
                byTableName.merge(
                    table.name().toString(), rights.sees(table), Boolean::logicalAnd));
  }

  static boolean dependsOn(String column) {
    return TABLE_COLUMNS.contains(column) || SCHEMA_COLUMN.equals(column);
  }

  boolean shows(String column, String name) {
    return SCHEMA_COLUMN.equals(column)
        ? rights.hasOnSchema(name, Privilege.USAGE)
        : byTableName.getOrDefault(name, false);
  }
}
