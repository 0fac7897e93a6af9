package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.ResultKeys;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.Clustering;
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
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Creates and changes dynamic tables, within the caller's transaction. Storage drops them. */
public final class DynamicTables {
  private DynamicTables() {}

  /** Creates a table, which is empty until it is refreshed. */
  public static Table create(
      Transaction transaction, TableName name, PlannedQuery query, Settings settings) {
    Table table = transaction.createTable(name, query.columns(), List.of());
    PlannedQuery stored = query.following(table.schema());
    stored.giveColumnsTo(transaction, table.id());
    return store(transaction, table.id(), 1, stored, settings);
  }

  /**
   * Gives a table a new query. Its old rows and columns are served until the next refresh, which
   * rebuilds it. Refuses a cycle. Call {@link Dependants#requireColumns} before the commit.
   */
  public static Table redefine(
      Warehouse warehouse,
      Transaction transaction,
      Table table,
      PlannedQuery query,
      Settings settings) {
    long generation = Definition.of(table).generation() + 1;
    PlannedQuery stored = query.following(PlannedQuery.of(warehouse, table).schema());
    if (Progress.of(table).isEmpty()) {
      stored.giveColumnsTo(transaction, table.id());
    }
    // Tables that were to switch with it have failed with it, and may now succeed.
    WarehouseVersion before = transaction.current();
    Switchover.startedBy(before, Set.of(table.id()))
        .forEach(id -> Failure.clear(transaction, before.table(id).orElseThrow()));
    Failure.clear(transaction, table);
    Table redefined = store(transaction, table.id(), generation, stored, settings);
    Chain.requireNoCycle(transaction.current(), table.id());
    return redefined;
  }

  /** For planning: any table, with the columns that it will have once its query has run. */
  public static Table withComingColumns(Warehouse warehouse, Table table) {
    return Definition.isDynamic(table) && Progress.ofCurrentQuery(table).isEmpty()
        ? table.toBuilder().schema(PlannedQuery.of(warehouse, table).schema()).build()
        : table;
  }

  /** Renames a column among those that the table has, and those that it is to have. */
  public static void renameColumn(
      Warehouse warehouse, Transaction transaction, Table table, String name, String newName) {
    UnaryOperator<TableSchema> renaming =
        schema ->
            schema
                .column(name)
                .map(column -> schema.replacing(column, column.renamed(newName)))
                .orElse(schema);
    PlannedQuery query = PlannedQuery.of(warehouse, table);
    transaction.alterColumns(table.id(), renaming.apply(table.schema()));
    transaction.writeBlob(
        table.id(), PlannedQuery.BLOB, query.withSchema(renaming.apply(query.schema())).toBlob());
  }

  /** Changes a table's settings. Those that it has already change nothing. */
  public static void configure(Transaction transaction, Table table, Settings settings) {
    Definition definition = Definition.of(table);
    if (!definition.settings().equals(settings)) {
      settings.aging().checkFits(definition.partitionKind());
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
    Definition definition = new Definition(generation, query, settings, transaction.current());
    settings.aging().checkFits(definition.partitionKind());
    definition.store(transaction, id);
    transaction.setSources(id, sourceIds);
    List<Integer> fieldIds = query.schema().fieldIds();
    Clustering.infer(
        transaction,
        id,
        ResultKeys.of(query.plan()).stream().map(fieldIds::get).collect(Collectors.toList()));
    query.tableProperties().forEach((key, value) -> transaction.setProperty(id, key, value));
    transaction.writeBlob(id, PlannedQuery.BLOB, query.toBlob());
    return transaction.current().table(id).orElseThrow();
  }
}
