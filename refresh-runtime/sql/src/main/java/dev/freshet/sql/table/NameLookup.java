package dev.freshet.sql.table;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.catalog.Declaration;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which schema a name means, in one version and along one search path. */
public final class NameLookup {
  private final WarehouseVersion version;
  private final List<String> searchPath;

  NameLookup(WarehouseVersion version, List<String> searchPath) {
    this.version = version;
    this.searchPath = searchPath;
  }

  /** As in PostgreSQL, pg_catalog comes first unless the path gives it a place. */
  public static List<String> withCatalog(List<String> searchPath) {
    List<String> schemas = new ArrayList<>(searchPath);
    if (!schemas.contains(Declaration.PG_CATALOG)) {
      schemas.add(0, Declaration.PG_CATALOG);
    }
    return schemas;
  }

  /** The schema that is written, or else the first on the path with such a table. */
  Optional<String> schemaHolding(Name name) {
    return name.schema()
        .or(
            () ->
                withCatalog(searchPath).stream()
                    .filter(schema -> has(schema, name.text()))
                    .findFirst());
  }

  private boolean has(String schema, String table) {
    if (schema.equals(Declaration.PG_CATALOG) && !table.startsWith("pg_")) {
      return false;
    }
    return Schemas.isBuiltIn(schema)
        ? builtIn(schema, table).isPresent()
        : isTaken(new TableName(schema, table));
  }

  Optional<TableSchema> builtIn(String schema, String name) {
    return schema.equals(SystemTables.SCHEMA)
        ? SystemTables.find(name)
            .map(table -> new TableSchema(table.columns(), List.of(), version.tables().size()))
        : Declaration.find(schema, name).map(Declaration::schema);
  }

  TableName ofNewTable(Name name) {
    String schema =
        name.schema()
            .or(this::currentSchema)
            .orElseThrow(
                () ->
                    name.error(
                        SqlState.UNKNOWN_SCHEMA, "no schema has been selected to create in"));
    name.placing(() -> Schemas.requireWritable(version, schema));
    return new TableName(schema, name.text());
  }

  boolean isTaken(TableName name) {
    return version.table(name).isPresent() || ChildTable.find(version, name).isPresent();
  }

  /** The first schema on the path that exists. */
  Optional<String> currentSchema() {
    return searchPath.stream().filter(schema -> Schemas.exists(version, schema)).findFirst();
  }
}
