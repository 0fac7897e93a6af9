package dev.freshet.sql.logical;

import dev.freshet.refresh.Definition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import dev.freshet.sync.SyncJobs;
import dev.freshet.sync.SyncStatus;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a logical table's runs depend on, as far as the nearest logical tables and the SyncJobs. */
final class Upstream {
  /** The heads, by id. */
  final Map<Long, Table> logicalTables = new TreeMap<>();

  final Map<Long, Table> dynamicTables = new TreeMap<>();
  private final Set<TableName> baseTables = new HashSet<>();
  private final Set<Long> seen = new HashSet<>();
  private final WarehouseVersion version;

  Upstream(WarehouseVersion version, Table table) {
    this.version = version;
    table.sourceIds().forEach(this::visit);
  }

  /** Whether a table's rows come from a logical table, at any distance. */
  static boolean isDaily(WarehouseVersion version, Table table) {
    return PhysicalTables.headOf(version, table).isPresent()
        || !new Upstream(version, table).logicalTables.isEmpty();
  }

  List<SyncStatus> syncJobs() {
    return SyncJobs.statuses(version).stream()
        .filter(job -> !Collections.disjoint(job.targets(), baseTables))
        .collect(Collectors.toList());
  }

  private void visit(long id) {
    Table table = version.table(id).orElseThrow();
    Optional<Table> head = PhysicalTables.headOf(version, table);
    if (head.isPresent()) {
      logicalTables.put(head.get().id(), head.get());
    } else if (!Definition.isDynamic(table)) {
      baseTables.add(table.name());
    } else if (seen.add(id)) {
      dynamicTables.put(id, table);
      table.sourceIds().forEach(this::visit);
    }
  }
}
