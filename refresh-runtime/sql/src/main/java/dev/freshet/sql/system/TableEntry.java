package dev.freshet.sql.system;

import dev.freshet.refresh.LogicalRecords;
import dev.freshet.refresh.TableStatus;
import dev.freshet.sql.resource.Ownership;
import dev.freshet.storage.Clustering;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a row of system.tables describes. */
final class TableEntry {
  private final Warehouse warehouse;
  private final WarehouseVersion version;
  private final Table table;
  private final Optional<TableStatus> status;

  private TableEntry(
      Warehouse warehouse, WarehouseVersion version, Table table, Optional<TableStatus> status) {
    this.warehouse = warehouse;
    this.version = version;
    this.table = table;
    this.status = status;
  }

  static List<TableEntry> allOf(Warehouse warehouse, WarehouseVersion version) {
    Map<Long, TableStatus> statuses = TableStatus.allOf(version);
    return version.tables().stream()
        .map(
            table ->
                new TableEntry(
                    warehouse, version, table, Optional.ofNullable(statuses.get(table.id()))))
        .collect(Collectors.toList());
  }

  Table table() {
    return table;
  }

  /** Nothing unless the table is dynamic. */
  Optional<TableStatus> status() {
    return status;
  }

  /** Null if its files have no order. */
  String sortOrder() {
    List<String> names = table.schema().names();
    return Clustering.of(table).stream()
        .map(names::get)
        .reduce((a, b) -> a + ", " + b)
        .orElse(null);
  }

  String kind() {
    if (status.isPresent()) {
      return "dynamic";
    }
    if (LogicalRecords.isLogical(table)) {
      return "logical";
    }
    if (table.isForeign()) {
      return "foreign";
    }
    return table.isView() ? "view" : "table";
  }

  long stateBytes() {
    return warehouse.stateBytes(table);
  }

  Optional<String> resource() {
    return Ownership.resourceOf(version, table);
  }
}
