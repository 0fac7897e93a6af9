package dev.freshet.refresh;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Plan;
import dev.freshet.engine.plan.Scan;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableSchema;
import dev.freshet.storage.catalog.WarehouseVersion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A query reads a base table by its name. If that is renamed, perhaps to make way for another, the
 * dependant stalls until a table has the name again. A renamed dynamic table takes them along, and
 * so does a table that they read only through views.
 */
public final class SourceNames {
  /**
   * The property that lists, with commas, the ids of the tables that are read only through views.
   */
  public static final String BEHIND_VIEWS = "dynamic.behind-views";

  private SourceNames() {}

  /** Why the table cannot be refreshed, if a source has lost its name or may not be read. */
  public static Optional<FreshetException> missing(WarehouseVersion version, Table table) {
    return renamedSources(version, table).entrySet().stream()
        .findFirst()
        .map(source -> missing(source.getValue(), version.table(source.getKey()).orElseThrow()))
        .or(() -> SourceRights.denial(version, table));
  }

  private static FreshetException missing(String name, Table renamed) {
    return new FreshetException(
        SqlState.UNDEFINED_TABLE,
        String.format(
            "table \"%s\" is missing, as it was renamed to \"%s\": rename it back, or correct the"
                + " query",
            name, renamed.name()));
  }

  /** By id, the name that the query has for each base table that now has another. */
  static Map<Long, String> renamedSources(WarehouseVersion version, Table table) {
    Map<Long, String> renamed = new TreeMap<>(Definition.of(table).sourceNames());
    List<String> behindViews =
        List.of(table.properties().getOrDefault(BEHIND_VIEWS, "").split(","));
    renamed
        .entrySet()
        .removeIf(
            entry -> {
              Table source = version.table(entry.getKey()).orElseThrow();
              return Definition.isDynamic(source)
                  || behindViews.contains(entry.getKey().toString())
                  || source.name().toString().equals(entry.getValue());
            });
    return renamed;
  }

  /**
   * Has the tables that miss a source of this table's name read this one, if it has the columns
   * that they need. Their next refresh rebuilds them.
   *
   * @return for each, a sentence on what became of it
   */
  public static List<String> rebind(Warehouse warehouse, Transaction transaction, long newcomerId) {
    List<String> outcomes = new ArrayList<>();
    WarehouseVersion version = transaction.current();
    Table newcomer = version.table(newcomerId).orElseThrow();
    for (Table table : version.tables()) {
      if (Definition.isDynamic(table)
          && !newcomer.isView()
          && !isUpstream(version, table, newcomer)) {
        renamedSources(version, table)
            .forEach(
                (id, name) -> {
                  if (name.equals(newcomer.name().toString())) {
                    Table former = version.table(id).orElseThrow();
                    outcomes.add(rebind(warehouse, transaction, table.id(), former, newcomer));
                  }
                });
      }
    }
    return outcomes;
  }

  private static boolean isUpstream(WarehouseVersion version, Table table, Table other) {
    return Chain.upstreamFirst(version, List.of(other.id())).contains(table);
  }

  private static String rebind(
      Warehouse warehouse, Transaction transaction, long tableId, Table former, Table newcomer) {
    Table table = transaction.current().table(tableId).orElseThrow();
    PlannedQuery query = PlannedQuery.of(warehouse, table);
    String subject = "dynamic table \"" + table.name() + "\" ";
    Plan plan;
    try {
      plan = rebound(query.plan(), former, DynamicTables.withComingColumns(warehouse, newcomer));
    } catch (FreshetException e) {
      return subject + "stays stalled: " + e.getMessage();
    }
    DynamicTables.redefine(
        warehouse, transaction, table, query.withPlan(plan), Definition.of(table).settings());
    LookupLedger.carryOver(transaction, table);
    return subject + "now reads the new \"" + newcomer.name() + "\", and will be rebuilt";
  }

  private static Plan rebound(Plan plan, Table former, Table newcomer) {
    if (plan instanceof Scan && ((Scan) plan).tableId() == former.id()) {
      return rebound((Scan) plan, former.schema(), newcomer);
    }
    return plan.withInputs(
        plan.inputs().stream()
            .map(input -> rebound(input, former, newcomer))
            .collect(Collectors.toList()));
  }

  private static Scan rebound(Scan scan, TableSchema former, Table newcomer) {
    TableSchema schema = newcomer.schema();
    Map<Integer, Integer> newIds = new LinkedHashMap<>();
    for (int fieldId : scan.fieldIds()) {
      Column old = former.columns().get(former.indexOf(fieldId));
      Column column =
          schema
              .column(old.name())
              .filter(found -> found.type().equals(old.type()))
              .orElseThrow(() -> lacks(newcomer, "column " + old.name() + " " + old.type()));
      newIds.put(fieldId, column.fieldId());
    }
    // A plan that reads the whole key may rely on its being unique.
    if (former.hasKey()
        && scan.fieldIds().containsAll(former.keyFieldIds())
        && !Set.copyOf(former.keyNames()).equals(Set.copyOf(schema.keyNames()))) {
      throw lacks(newcomer, "primary key (" + String.join(", ", former.keyNames()) + ")");
    }
    List<Integer> fieldIds = scan.fieldIds().stream().map(newIds::get).collect(Collectors.toList());
    return new Scan(newcomer.id(), scan.tableName(), fieldIds, scan.columnNames(), scan.types());
  }

  private static FreshetException lacks(Table table, String what) {
    return new FreshetException(
        SqlState.UNDEFINED_COLUMN,
        "the new \"" + table.name() + "\" has no " + what + ", so give the query again");
  }
}
