package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Orders tables so that each comes after its sources. */
final class Chain {
  private final WarehouseVersion version;
  private final Map<Long, Table> ordered = new LinkedHashMap<>();
  private final Set<Table> path = new LinkedHashSet<>();

  private final Predicate<Table> isEnd;

  private Chain(WarehouseVersion version, Predicate<Table> isEnd) {
    this.isEnd = isEnd;
    this.version = version;
  }

  static void requireNoCycle(WarehouseVersion version, long tableId) {
    new Chain(version, any -> false).visit(tableId);
  }

  /** The given tables and all that they read, as far as base tables and logical ones. */
  static List<Table> upstreamFirst(WarehouseVersion version, Collection<Long> tableIds) {
    Chain chain = new Chain(version, LogicalRecords::isLogical);
    tableIds.forEach(chain::visit);
    return new ArrayList<>(chain.ordered.values());
  }

  /** As {@link #upstreamFirst}, without the given tables that have been dropped. */
  static List<Table> ofRemaining(WarehouseVersion version, Collection<Long> tableIds) {
    List<Long> remaining = new ArrayList<>(tableIds);
    remaining.removeIf(id -> version.table(id).isEmpty());
    return upstreamFirst(version, remaining);
  }

  private void visit(long id) {
    if (ordered.containsKey(id)) {
      return;
    }
    Table table =
        version
            .table(id)
            .orElseThrow(
                () -> new FreshetException(SqlState.UNDEFINED_TABLE, "the table was dropped"));
    if (!path.add(table)) {
      String cycle =
          path.stream().map(step -> step.name() + " reads ").collect(Collectors.joining());
      throw new FreshetException(
          SqlState.INVALID_TABLE_DEFINITION,
          "dynamic tables cannot form a cycle: " + cycle + table.name());
    }
    if (!isEnd.test(table)) {
      new TreeSet<>(table.sourceIds()).forEach(this::visit);
    }
    path.remove(table);
    ordered.put(id, table);
  }
}
