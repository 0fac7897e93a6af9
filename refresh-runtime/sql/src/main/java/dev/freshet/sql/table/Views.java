package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Plan;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A view is a table without rows. Its sources are the tables and views that its query names, and
 * its properties hold that query, its {@link Bindings}, and the columns that it reads of each
 * table.
 */
public final class Views {
  /** Followed by a table's id. The value lists field ids. */
  private static final String READS = "view.reads.";

  private Views() {}

  public static Optional<String> queryOf(Table table) {
    return Optional.ofNullable(table.properties().get(Table.VIEW_QUERY));
  }

  static void storeReads(Transaction transaction, Table view, Plan plan) {
    view.properties().keySet().stream()
        .filter(key -> key.startsWith(READS))
        .forEach(key -> transaction.setProperty(view.id(), key, null));
    Map<Long, Set<Integer>> reads = new TreeMap<>();
    plan.scans()
        .forEach(
            scan ->
                reads
                    .computeIfAbsent(scan.tableId(), id -> new TreeSet<>())
                    .addAll(scan.fieldIds()));
    reads.forEach(
        (id, fieldIds) ->
            transaction.setProperty(
                view.id(),
                READS + id,
                fieldIds.stream().map(String::valueOf).collect(Collectors.joining(","))));
  }

  private static Set<Integer> fieldsRead(Table view, Table source) {
    return Arrays.stream(view.properties().getOrDefault(READS + source.id(), "").split(","))
        .filter(id -> !id.isEmpty())
        .map(Integer::valueOf)
        .collect(Collectors.toSet());
  }

  /** The views that name a table, and read all of these columns of it. */
  public static List<Table> reading(
      WarehouseVersion version, Table source, List<Integer> fieldIds) {
    return version.dependantsOf(source.id()).stream()
        .filter(view -> view.isView() && fieldsRead(view, source).containsAll(fieldIds))
        .collect(Collectors.toList());
  }

  /** The views and the dynamic tables that name a view. The plans of these hold its query. */
  static List<Table> usersOf(WarehouseVersion version, Table view) {
    return version.tables().stream()
        .filter(table -> Bindings.of(table).tableIds().contains(view.id()))
        .collect(Collectors.toList());
  }

  /** The view, and those that read it through other views. */
  static List<Table> withViewsAbove(WarehouseVersion version, Table view) {
    List<Table> views = new ArrayList<>(List.of(view));
    Set<Long> seen = new HashSet<>(Set.of(view.id()));
    for (int i = 0; i < views.size(); i++) {
      version.dependantsOf(views.get(i).id()).stream()
          .filter(user -> seen.add(user.id()))
          .forEach(views::add);
    }
    return views;
  }

  /**
   * Refuses a transaction that leaves a view reading a column which the newest query of a dynamic
   * table has not. This waits for the commit, so that one transaction can change both.
   */
  public static void requireColumns(Warehouse warehouse, Transaction transaction) {
    WarehouseVersion version = transaction.current();
    for (Table view : version.tables()) {
      for (long id : view.isView() ? view.sourceIds() : Set.<Long>of()) {
        version
            .table(id)
            .filter(
                source ->
                    Math.max(view.version(), source.version()) == version.number()
                        && Definition.isDynamic(source))
            .ifPresent(
                source -> requireColumns(view, DynamicTables.withComingColumns(warehouse, source)));
      }
    }
  }

  private static void requireColumns(Table view, Table source) {
    if (!source.schema().fieldIds().containsAll(fieldsRead(view, source))) {
      throw new FreshetException(
          SqlState.DEPENDANTS_EXIST,
          String.format(
              "the new query of \"%s\" removes or retypes a column that view \"%s\" reads: drop the view first, and create it again after the refresh",
              source.name(), view.name()));
    }
  }
}
