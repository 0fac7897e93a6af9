package dev.freshet.sql.statement.ddl;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.Settings;
import dev.freshet.sql.parser.statement.Alteration;
import dev.freshet.sql.parser.statement.Option;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.DynamicOptions;
import dev.freshet.sql.table.Tables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** What ALTER does to a dynamic table, and what it refuses to. */
final class DynamicChanges {
  private final StatementContext context;
  private final Warehouse warehouse;
  private final Transaction transaction;
  private final Table table;
  private final Settings settings;

  DynamicChanges(StatementContext context, Table table) {
    this.context = context;
    this.table = table;
    warehouse = context.services().warehouse();
    transaction = context.transaction();
    settings = Definition.of(table).settings();
  }

  void apply(Alteration alteration) {
    switch (alteration.action()) {
      case RENAME_COLUMN:
        renameColumn(alteration.name(), alteration.newName());
        break;
      case SET_OPTIONS:
        List<Option> options = alteration.options();
        configure(DynamicOptions.apply(settings, TableOptions.ofRefreshes(options)));
        TableOptions.apply(context, table, TableOptions.ofStorage(options));
        break;
      case SUSPEND:
        configure(settings.suspend());
        break;
      case RESUME:
        configure(settings.resume());
        break;
      case REDEFINE:
        var query = CreateDynamicTable.plan(context, alteration.query(), List.of());
        String partitionColumn = PlannedQuery.of(warehouse, table).partitionColumn().orElse(null);
        DynamicTables.redefine(
            warehouse, transaction, table, query.partitionedBy(partitionColumn), settings);
        break;
      default:
        throw new FreshetException(SqlState.WRONG_OBJECT_TYPE, refusal(alteration.action()));
    }
  }

  private void configure(Settings newSettings) {
    DynamicTables.configure(transaction, table, newSettings);
  }

  private void renameColumn(Name column, Name newName) {
    Table coming = DynamicTables.withComingColumns(warehouse, table);
    Tables.column(table.schema().column(column.text()).isPresent() ? table : coming, column);
    ColumnChanges.requireUnused(table, newName);
    ColumnChanges.requireUnused(coming, newName);
    DynamicTables.renameColumn(warehouse, transaction, table, column.text(), newName.text());
  }

  private String refusal(Alteration.Action action) {
    String advice;
    switch (action) {
      case ADD_KEY:
      case DROP_CONSTRAINT:
        advice = "cannot have a primary key: make its rows unique with GROUP BY or DISTINCT ON";
        break;
      case ATTACH:
      case DETACH:
        advice = "has the partitions that its refreshes make: change its rows";
        break;
      case SET_DEFAULT:
        advice = "cannot have a default: use coalesce() in its query";
        break;
      case SET_NOT_NULL:
      case DROP_NOT_NULL:
        advice = "cannot have NOT NULL: filter its rows with WHERE";
        break;
      default:
        advice = "has the columns of its query: change the select list";
    }
    return String.format(
        "dynamic table \"%s\" %s, by ALTER DYNAMIC TABLE ... AS SELECT", table.name(), advice);
  }
}
