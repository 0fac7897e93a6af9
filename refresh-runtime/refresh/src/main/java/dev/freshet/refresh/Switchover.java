package dev.freshet.refresh;

import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the tables that must get their new rows in one commit: those that have a new query and read
 * each other, so that no reader sees one table's new columns beside another's old ones.
 */
final class Switchover {
  private Switchover() {}

  /** Those that a refresh of the named tables leads to, and any that lie between them. */
  static Set<Long> startedBy(WarehouseVersion version, Set<Long> named) {
    Set<Long> members = new HashSet<>();
    Set<Long> wanted = new HashSet<>(named);
    List<Table> chain;
    do {
      chain = Chain.upstreamFirst(version, wanted);
      for (Table table : chain) {
        for (Table dependant :
            isRedefined(table) ? version.dependantsOf(table.id()) : List.<Table>of()) {
          if (isRedefined(dependant) && !isHeld(version, dependant)) {
            members.addAll(List.of(table.id(), dependant.id()));
          }
        }
      }
    } while (wanted.addAll(members));

    for (Table table : Chain.upstreamFirst(version, members)) {
      if (!Collections.disjoint(table.sourceIds(), members)) {
        members.add(table.id());
      }
    }
    return members;
  }

  /** Whether it still serves the rows of an earlier query. */
  static boolean isRedefined(Table table) {
    return Progress.of(table).isPresent() && Progress.ofCurrentQuery(table).isEmpty();
  }

  private static boolean isHeld(WarehouseVersion version, Table table) {
    return Chain.upstreamFirst(version, List.of(table.id())).stream()
        .anyMatch(
            upstream ->
                Definition.isDynamic(upstream) && Definition.of(upstream).settings().isSuspended());
  }
}
