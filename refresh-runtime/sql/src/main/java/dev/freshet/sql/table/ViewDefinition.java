package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.plan.Plan;
import dev.freshet.refresh.Definition;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Column;
import dev.freshet.storage.catalog.Table;
import dev.freshet.storage.catalog.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A view's query, checked against the tables, and ready to be stored. */
public final class ViewDefinition {
  private final String text;
  private final Bindings bindings = new Bindings();
  private final Plan plan;
  private final List<Column> columns = new ArrayList<>();

  /** @param firstNames names in place of those of the query's first columns */
  public ViewDefinition(Tables tables, QueryNode query, List<String> firstNames) {
    text = query.source().text();
    var planned = new QueryPlanner(bindings.recording(tables), Parameters.none(), null).view(query);
    plan = planned.plan();
    DynamicQuery.renamed(planned.columnNames(), firstNames, query)
        .forEach(name -> columns.add(Column.of(name, plan.types().get(columns.size()))));
  }

  public void create(Transaction transaction, TableName name) {
    store(transaction, transaction.createTable(name, columns, List.of()));
  }

  /**
   * Gives a view this query, and has the dynamic tables that read it rebuilt.
   *
   * @return those tables
   */
  public List<Table> replace(Warehouse warehouse, Transaction transaction, Table view) {
    requireSameStart(view.columns());
    List<Table> views = Views.withViewsAbove(transaction.current(), view);
    if (views.stream().anyMatch(above -> bindings.tableIds().contains(above.id()))) {
      throw new FreshetException(
          SqlState.INVALID_RECURSION, "view \"" + view.name() + "\" would read itself");
    }
    if (Views.queryOf(view).orElseThrow().equals(text)
        && Bindings.of(view).toProperty().equals(bindings.toProperty())) {
      return List.of();
    }
    transaction.replaceColumns(view.id(), columns, List.of());
    store(transaction, view);
    Map<Long, Table> readers = new TreeMap<>();
    views.forEach(
        above ->
            Views.usersOf(transaction.current(), above).stream()
                .filter(Definition::isDynamic)
                .forEach(table -> readers.put(table.id(), table)));
    readers.values().forEach(table -> DynamicQuery.replan(warehouse, transaction, table));
    return List.copyOf(readers.values());
  }

  /** What reads the view knows its columns, so others can only follow them. */
  private void requireSameStart(List<Column> old) {
    if (columns.size() < old.size()) {
      throw invalid("cannot drop columns from view");
    }
    for (int i = 0; i < old.size(); i++) {
      Column before = old.get(i);
      Column after = columns.get(i);
      if (!before.name().equals(after.name())) {
        throw invalid(
            "cannot change name of view column \"%s\" to \"%s\"", before.name(), after.name());
      }
      if (!before.type().name().equals(after.type().name())) {
        throw invalid(
            "cannot change data type of view column \"%s\" from %s to %s",
            before.name(), before.type(), after.type());
      }
    }
  }

  private static FreshetException invalid(String format, Object... arguments) {
    return new FreshetException(
        SqlState.INVALID_TABLE_DEFINITION, String.format(format, arguments));
  }

  private void store(Transaction transaction, Table view) {
    transaction.setProperty(view.id(), Table.VIEW_QUERY, text);
    transaction.setProperty(view.id(), Bindings.PROPERTY, bindings.toProperty());
    transaction.setSources(view.id(), bindings.tableIds());
    Views.storeReads(transaction, view, plan);
  }
}
