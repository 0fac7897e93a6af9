package dev.freshet.sql.access;

import dev.freshet.sql.system.SystemTables;
import dev.freshet.sql.table.Schemas;
import dev.freshet.storage.access.Acls;
import dev.freshet.storage.access.Role;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a role owns. */
public final class Possessions {
  private final WarehouseVersion version;
  private final long roleId;

  public Possessions(WarehouseVersion version, Role role) {
    this.version = version;
    roleId = role.id();
  }

  public List<Table> tables() {
    return version.tables().stream()
        .filter(table -> Acls.of(table).owner() == roleId)
        .collect(Collectors.toList());
  }

  public List<String> schemas() {
    return Schemas.all(version).stream()
        .filter(
            schema ->
                !schema.equals(SystemTables.SCHEMA)
                    && Acls.ofSchema(version, schema).owner() == roleId)
        .collect(Collectors.toList());
  }

  public List<String> names() {
    return Stream.concat(
            schemas().stream().map(schema -> "schema " + schema),
            tables().stream().map(table -> "table " + table.name()))
        .collect(Collectors.toList());
  }
}
