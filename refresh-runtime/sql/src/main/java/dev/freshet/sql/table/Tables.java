package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.sql.planner.TableSchema;
import dev.freshet.sql.system.SystemTables;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds the tables of one version by the names in a statement. Errors are placed at the name. */
public final class Tables implements TableResolver {
  private final WarehouseVersion version;

  public Tables(WarehouseVersion version) {
    this.version = version;
  }

  @Override
  public Optional<TableSchema> find(Name name) {
    if (isInSystemSchema(name)) {
      return SystemTables.find(name.text())
          .map(table -> new TableSchema(table.columns(), List.of(), version.tables().size()));
    }
    return stored(name).map(Tables::schemaOf);
  }

  /** For a query that is to be refreshed: system tables have no changes to follow. */
  TableResolver storedOnly() {
    return name -> {
      if (isInSystemSchema(name)) {
        throw name.error(SqlState.FEATURE_NOT_SUPPORTED, "a dynamic table cannot read " + name);
      }
      return find(name);
    };
  }

  private static TableSchema schemaOf(Table table) {
    Scan columns =
        new Scan(
            table.id(),
            table.name().toString(),
            table.schema().fieldIds(),
            table.columns().stream().map(Column::name).collect(Collectors.toList()),
            table.schema().types());
    List<Integer> key =
        Arrays.stream(table.schema().keyIndexes()).boxed().collect(Collectors.toList());
    return new TableSchema(columns, key, table.rowCount());
  }

  public Optional<Table> stored(Name name) {
    return version.table(qualify(name));
  }

  /** A stored or system table. */
  public TableSchema readable(Name name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  /** A stored table, for a statement that changes it. */
  public Table existing(Name name) {
    refuseSystemSchema(name);
    return stored(name).orElseThrow(() -> missing(name));
  }

  /** A table whose rows statements may change. */
  public Table writable(Name name) {
    Table table = existing(name);
    if (Definition.isDynamic(table)) {
      throw name.error(
          SqlState.WRONG_OBJECT_TYPE,
          "cannot change dynamic table \"" + name + "\": change the tables that it reads");
    }
    return table;
  }

  public Table dynamic(Name name) {
    Table table = existing(name);
    if (!Definition.isDynamic(table)) {
      throw name.error(SqlState.WRONG_OBJECT_TYPE, "\"" + name + "\" is not a dynamic table");
    }
    return table;
  }

  /** A name that a new table may take. */
  public TableName unused(Name name) {
    refuseSystemSchema(name);
    TableName qualified = qualify(name);
    if (!qualified.schema().equals(TableName.DEFAULT_SCHEMA)) {
      throw name.error(
          SqlState.UNKNOWN_SCHEMA, "schema \"" + qualified.schema() + "\" does not exist");
    }
    if (stored(name).isPresent()) {
      throw name.error(SqlState.DUPLICATE_TABLE, alreadyExists(name));
    }
    return qualified;
  }

  public static String alreadyExists(Name name) {
    return "relation \"" + name + "\" already exists";
  }

  private static FreshetException missing(Name name) {
    return name.error(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
  }

  private static void refuseSystemSchema(Name name) {
    if (isInSystemSchema(name)) {
      throw name.error(
          SqlState.INSUFFICIENT_PRIVILEGE, "schema \"" + SystemTables.SCHEMA + "\" is read-only");
    }
  }

  private static boolean isInSystemSchema(Name name) {
    return qualify(name).schema().equals(SystemTables.SCHEMA);
  }

  private static TableName qualify(Name name) {
    return new TableName(name.schema().orElse(TableName.DEFAULT_SCHEMA), name.text());
  }
}
