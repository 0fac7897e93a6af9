package dev.freshet.sql.procedure;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.LogicalRecords;
import dev.freshet.sql.logical.LogicalTables;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.sql.table.Removal;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.catalog.Table;
import dev.freshet.sync.SyncJobs;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code system.release_resource(resource, deletion_policy)}. An unknown resource is no error. */
final class ReleaseResource implements Procedure {
  private static final String RETAIN = "retain";
  private static final String DROP = "drop";
  private static final String CASCADE = "cascade";

  @Override
  public List<SqlType> parameterTypes() {
    return List.of(SqlType.TEXT, SqlType.TEXT);
  }

  @Override
  public void call(StatementContext context, Arguments arguments) {
    Transaction transaction = context.transaction();
    String resource = arguments.text(0);
    String policy = arguments.text(1).toLowerCase(Locale.ROOT);
    if (!List.of(RETAIN, DROP, CASCADE).contains(policy)) {
      throw new FreshetException(
          SqlState.INVALID_PARAMETER_VALUE,
          "invalid deletion policy \"" + arguments.text(1) + "\": use Retain, Drop or Cascade");
    }
    List<Table> tables = new ArrayList<>();
    SyncJobs.release(transaction, resource)
        .forEach(name -> transaction.current().table(name).ifPresent(tables::add));
    Optional<Table> dynamicTable = Ownership.tableOf(transaction.current(), resource);
    if (policy.equals(RETAIN)) {
      dynamicTable.ifPresent(table -> retain(transaction, table));
      return;
    }
    dynamicTable.ifPresent(tables::add);
    Removal removal = new Removal(transaction, tables);
    if (policy.equals(DROP)) {
      removal.requireNoDependants("set deletionPolicy to Cascade or Retain");
    }
    removal.dependants().forEach(table -> Ownership.requireUnmanaged(transaction.current(), table));
    removal.drop();
  }

  private static void retain(Transaction transaction, Table table) {
    if (LogicalRecords.isLogical(table)) {
      LogicalTables.suspend(transaction, table);
    } else {
      DynamicTables.configure(transaction, table, Definition.of(table).settings().suspend());
    }
    Ownership.release(transaction, table);
  }
}
