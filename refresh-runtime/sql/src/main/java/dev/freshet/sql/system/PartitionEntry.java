package dev.freshet.sql.system;

import dev.freshet.data.value.TimeZones;
import dev.freshet.refresh.PartitionStatus;
import dev.freshet.sql.logical.LogicalStatus;
import dev.freshet.sql.table.ChildTable;
import dev.freshet.sql.table.WarehouseZone;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Partition;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What a row of system.partitions describes. */
final class PartitionEntry {
  private final PartitionStatus status;
  private final ZoneId zone;
  private final Map<Partition, TableName> childNames;

  private final Predicate<Partition> staleDates;

  private PartitionEntry(
      PartitionStatus status,
      ZoneId zone,
      Map<Partition, TableName> childNames,
      Predicate<Partition> staleDates) {
    this.staleDates = staleDates;
    this.status = status;
    this.zone = zone;
    this.childNames = childNames;
  }

  static List<PartitionEntry> allOf(Warehouse warehouse, WarehouseVersion version) {
    ZoneId zone = TimeZones.parse(WarehouseZone.of(version));
    List<PartitionEntry> entries = new ArrayList<>();
    for (Table table : version.tables()) {
      Map<Partition, TableName> names = new HashMap<>();
      ChildTable.allOf(table)
          .forEach(
              child -> child.partitions().forEach(partition -> names.put(partition, child.name())));
      Predicate<Partition> stale = LogicalStatus.staleIn(version, table);
      PartitionStatus.allOf(warehouse, version, table, names.keySet())
          .forEach(status -> entries.add(new PartitionEntry(status, zone, names, stale)));
    }
    entries.removeIf(entry -> !entry.status.table().storesRows());
    return entries;
  }

  PartitionStatus status() {
    return status;
  }

  /** As with the other traits, null where there is none. */
  String value() {
    return status.value(zone).orElse(null);
  }

  boolean isStale() {
    return status.isStale() || staleDates.test(status.partition());
  }

  TableName childName() {
    return childNames.get(status.partition());
  }
}
