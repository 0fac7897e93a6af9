package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the stored plans of dynamic tables need of the tables that they read. */
public final class Dependants {
  private Dependants() {}

  /** The dynamic tables that read all of these columns of a table. */
  public static List<Table> reading(
      Warehouse warehouse, WarehouseVersion version, Table source, List<Integer> fieldIds) {
    return version.dependantsOf(source.id()).stream()
        .filter(
            dependant ->
                scansOf(warehouse, dependant, source)
                    .anyMatch(scan -> scan.fieldIds().containsAll(fieldIds)))
        .collect(Collectors.toList());
  }

  /**
   * Refuses a transaction that has given a table a query without a column that a dependant reads.
   * This waits for the commit, so that one transaction can change both.
   */
  public static void requireColumns(Warehouse warehouse, Transaction transaction) {
    WarehouseVersion version = transaction.current();
    for (Table table : version.tables()) {
      if (table.version() == version.number() && hasNewPlan(table, transaction.base())) {
        TableSchema schema = DynamicTables.withComingColumns(warehouse, table).schema();
        Set<String> losses = new LinkedHashSet<>();
        for (Table dependant : version.dependantsOf(table.id())) {
          scansOf(warehouse, dependant, table)
              .flatMap(scan -> lostColumns(scan, table.schema(), schema))
              .forEach(
                  column ->
                      losses.add(
                          String.format(
                              "column \"%s\", which dynamic table \"%s\" reads",
                              column, dependant.name())));
        }
        if (!losses.isEmpty()) {
          throw new FreshetException(
              SqlState.DEPENDANTS_EXIST,
              String.format(
                  "the new query of \"%s\" removes or retypes %s: change or drop what reads it"
                      + " first, or later in the same transaction",
                  table.name(), String.join(", and ", losses)));
        }
      }
    }
  }

  /** A column may have been renamed since the scan was planned. */
  private static Stream<String> lostColumns(Scan scan, TableSchema served, TableSchema coming) {
    return IntStream.range(0, scan.fieldIds().size())
        .filter(i -> coming.indexOf(scan.fieldIds().get(i)) < 0)
        .mapToObj(
            i -> {
              int position = served.indexOf(scan.fieldIds().get(i));
              return position < 0 ? scan.columnNames().get(i) : served.names().get(position);
            });
  }

  private static boolean hasNewPlan(Table table, WarehouseVersion base) {
    return !Objects.equals(
        table.blobFiles().get(PlannedQuery.BLOB),
        base.table(table.id()).map(old -> old.blobFiles().get(PlannedQuery.BLOB)).orElse(null));
  }

  private static Stream<Scan> scansOf(Warehouse warehouse, Table dependant, Table source) {
    if (dependant.isView()) {
      return Stream.empty();
    }
    return PlannedQuery.of(warehouse, dependant).plan().scans().stream()
        .filter(scan -> scan.tableId() == source.id());
  }
}
