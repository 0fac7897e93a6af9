package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Creates and changes dynamic tables, within the caller's transaction. Storage drops them. */
public final class DynamicTables {
  private DynamicTables() {}

  /** Creates a table, which is empty until it is refreshed. */
  public static Table create(
      Transaction transaction, TableName name, PlannedQuery query, Settings settings) {
    long id = transaction.createTable(name, query.columns(), List.of()).id();
    return store(transaction, id, 1, query, settings);
  }

  /**
   * Gives a table a new query. Its old rows and columns are served until the next refresh, which
   * rebuilds it. Refuses a cycle, and the loss of a column that a dependant reads.
   */
  public static Table redefine(
      Warehouse warehouse,
      Transaction transaction,
      Table table,
      PlannedQuery query,
      Settings settings) {
    long generation = Definition.of(table).generation() + 1;
    WarehouseVersion current = transaction.current();
    TableSchema schema = table.schema().replacedBy(query.columns(), List.of());
    for (Table dependant : current.dependantsOf(table.id())) {
      for (Scan scan : PlannedQuery.of(warehouse, dependant).plan().scans()) {
        Optional<String> lost =
            scan.tableId() == table.id() ? missingColumn(scan, schema) : Optional.empty();
        if (lost.isPresent()) {
          throw new FreshetException(
              SqlState.DEPENDANTS_EXIST,
              String.format(
                  "the new query of \"%s\" removes or retypes column \"%s\", which dynamic table"
                      + " \"%s\" reads: change or drop that table first",
                  table.name(), lost.get(), dependant.name()));
        }
      }
    }
    if (Progress.of(table).isEmpty()) {
      transaction.replaceColumns(table.id(), query.columns(), List.of());
    }
    Failure.clear(transaction, table);
    Table redefined = store(transaction, table.id(), generation, query, settings);
    Chain.upstreamFirst(transaction.current(), List.of(table.id()));
    return redefined;
  }

  /** Changes a table's settings. Those that it has already change nothing. */
  public static void configure(Transaction transaction, Table table, Settings settings) {
    Definition definition = Definition.of(table);
    if (!definition.settings().equals(settings)) {
      definition.withSettings(settings).store(transaction, table.id());
    }
  }

  /** The name of a column that a scan reads and its table does not have. */
  static Optional<String> missingColumn(Scan scan, TableSchema schema) {
    return IntStream.range(0, scan.fieldIds().size())
        .filter(i -> schema.indexOf(scan.fieldIds().get(i)) < 0)
        .mapToObj(scan.columnNames()::get)
        .findFirst();
  }

  private static Table store(
      Transaction transaction, long id, long generation, PlannedQuery query, Settings settings) {
    Set<Long> sourceIds = new TreeSet<>();
    for (Scan scan : query.plan().scans()) {
      if (transaction.current().table(scan.tableId()).isEmpty()) {
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "a dynamic table cannot read \""
                + scan.tableName()
                + "\", which is not a stored table");
      }
      sourceIds.add(scan.tableId());
    }
    new Definition(generation, query, settings).store(transaction, id);
    transaction.setSources(id, sourceIds);
    transaction.writeBlob(id, PlannedQuery.BLOB, query.toBlob());
    return transaction.current().table(id).orElseThrow();
  }
}
