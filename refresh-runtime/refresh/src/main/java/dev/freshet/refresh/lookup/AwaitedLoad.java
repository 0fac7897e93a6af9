package dev.freshet.refresh.lookup;

import dev.freshet.storage.FirstLoads;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A dimension whose first load is under way. Rows joined to it now would miss for good. */
public final class AwaitedLoad {
  private AwaitedLoad() {}

  /** What lookups in these tables have to wait for, in words for people. */
  public static Optional<String> of(WarehouseVersion version, Collection<Long> dimensionIds) {
    Set<Long> seen = new HashSet<>(dimensionIds);
    Deque<Long> unvisited = new ArrayDeque<>(dimensionIds);
    while (!unvisited.isEmpty()) {
      Table table = version.table(unvisited.remove()).orElseThrow();
      Optional<String> loader = FirstLoads.loaderOf(version, table);
      if (loader.isPresent()) {
        return Optional.of(
            loader.get() + " has not finished its first load of \"" + table.name() + "\"");
      }
      table.sourceIds().stream().sorted().filter(seen::add).forEach(unvisited::add);
    }
    return Optional.empty();
  }
}
