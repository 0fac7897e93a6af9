package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Plan;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.SourceNames;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the statements that create or rename tables share. */
public final class NewTables {
  private NewTables() {}

  /** Whether IF NOT EXISTS has met a table, which it then says. */
  static boolean skips(StatementContext context, Name name, boolean ifNotExists) {
    boolean skips = ifNotExists && context.tables().isTaken(name);
    if (skips) {
      context.notice(Tables.alreadyExists(name) + ", skipping");
    }
    return skips;
  }

  static Table create(StatementContext context, Name name, List<Column> columns, List<String> key) {
    TableName qualified = context.tables().unused(name);
    try {
      return context.transaction().createTable(qualified, columns, key);
    } catch (FreshetException e) {
      throw name.place(e);
    }
  }

  /** An empty table with the columns of a query. */
  public static Table create(
      StatementContext context, Name name, List<String> columnNames, Plan query) {
    List<Column> columns = new ArrayList<>();
    query.types().forEach(type -> columns.add(Column.of(columnNames.get(columns.size()), type)));
    return create(context, name, columns, List.of());
  }

  /** Partitions a new table, if its statement says so. */
  static Table partition(StatementContext context, Table table, Optional<Name> column) {
    column.ifPresent(
        name -> name.placing(() -> context.transaction().partitionBy(table.id(), name.text())));
    return context.transaction().current().table(table.id()).orElseThrow();
  }

  static void rename(StatementContext context, Table table, TableName name) {
    if (context.tables().isTaken(name)) {
      throw new FreshetException(
          SqlState.DUPLICATE_TABLE, "relation \"" + name + "\" already exists");
    }
    Table renamed = context.transaction().renameTable(table.id(), name);
    announce(context, renamed);
    WarehouseVersion version = context.transaction().current();
    for (Table dependant : version.dependantsOf(table.id())) {
      Optional.of(dependant)
          .filter(Definition::isDynamic)
          .flatMap(reader -> SourceNames.missing(version, reader))
          .ifPresent(
              error ->
                  context.notice(
                      "dynamic table \"" + dependant.name() + "\" stalls: " + error.getMessage()));
    }
  }

  /** Gives the table to the dynamic tables that have been waiting for one of its name. */
  public static void announce(StatementContext context, Table table) {
    SourceNames.rebind(context.services().warehouse(), context.transaction(), table.id())
        .forEach(context::notice);
  }
}
