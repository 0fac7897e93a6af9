package dev.freshet.storage.transaction;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.FileSet;
import dev.freshet.storage.catalog.RowChange;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A transaction's edits to the catalog, and what they rest on. Whatever it changes is numbered as
 * the version after its base, until {@link Rebase} gives it its real number.
 */
final class Draft {
  final WarehouseVersion base;

  /** Tables that no other commit may have changed. A table that is only appended to is not one. */
  final Set<Long> claimed = new HashSet<>();

  final Set<Long> rowsRead = new HashSet<>();
  final Set<Long> columnsRead = new HashSet<>();
  final Set<Long> sourcesRead = new HashSet<>();
  final Set<String> propertiesRead = new HashSet<>();

  private final Map<Long, Table> tables;
  private final Map<String, String> properties;
  private final Instant time;
  private long lastTableId;
  private WarehouseVersion current;

  Draft(WarehouseVersion base, Instant time) {
    this.base = base;
    this.time = time;
    tables = new HashMap<>(base.tablesById());
    properties = new HashMap<>(base.properties());
    lastTableId = base.lastTableId();
  }

  long number() {
    return base.number() + 1;
  }

  WarehouseVersion current() {
    if (current == null) {
      current = new WarehouseVersion(number(), time, lastTableId, tables, properties);
    }
    return current;
  }

  boolean hasWork() {
    return !tables.equals(base.tablesById()) || !properties.equals(base.properties());
  }

  Table table(long id) {
    Table table = tables.get(id);
    if (table == null) {
      throw new FreshetException(SqlState.UNDEFINED_TABLE, "table " + id + " does not exist");
    }
    return table;
  }

  Table claim(long id) {
    Table table = table(id);
    claimed.add(id);
    return table;
  }

  Table put(Table.Builder builder) {
    Table table = builder.version(number()).build();
    tables.put(table.id(), table);
    lastTableId = Math.max(lastTableId, table.id());
    current = null;
    return table;
  }

  void drop(long id) {
    tables.remove(claim(id).id());
    current = null;
  }

  /** Relies on what a table is computed from, so that two commits cannot close a cycle together. */
  void readSourcesOf(long id) {
    Deque<Long> unread = new ArrayDeque<>(List.of(id));
    while (!unread.isEmpty()) {
      Table table = tables.get(unread.pop());
      if (table != null && sourcesRead.add(table.id())) {
        unread.addAll(table.sourceIds());
      }
    }
  }

  void checkFree(TableName name) {
    if (current().table(name).isPresent()) {
      throw new FreshetException(
          SqlState.DUPLICATE_TABLE, "relation \"" + name + "\" already exists");
    }
  }

  String property(String key) {
    propertiesRead.add(key);
    return properties.get(key);
  }

  void setProperty(String key, String value) {
    propertiesRead.add(key);
    properties.compute(key, (same, old) -> value);
    current = null;
  }

  RowChange change(FileSet added, Set<Long> removedFileIds, long rowCountChange) {
    return new RowChange(number(), time, added, removedFileIds, rowCountChange);
  }

  /** The tables that exist, and that this draft created or changed. */
  List<Table> changedTables() {
    return tables.values().stream()
        .filter(table -> table.version() == number())
        .collect(Collectors.toList());
  }

  /** All of this draft's writes to a table, as one change. */
  RowChange netChange(Table table, long version, Instant commitTime) {
    return RowChange.combine(version, commitTime, table.rows().after(base.number()));
  }

  RowChange netChange(Table table) {
    return netChange(table, number(), time);
  }
}
