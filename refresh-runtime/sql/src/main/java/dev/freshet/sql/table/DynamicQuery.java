package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.engine.plan.Scan;
import dev.freshet.refresh.Definition;
import dev.freshet.refresh.DynamicTables;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.refresh.SourceNames;
import dev.freshet.refresh.SourceRights;
import dev.freshet.sql.parser.Parser;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.planner.TableResolver;
import dev.freshet.storage.Transaction;
import dev.freshet.storage.Warehouse;
import dev.freshet.storage.catalog.Table;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Plans the query of a dynamic table, for storing. */
public final class DynamicQuery {
  private DynamicQuery() {}

  /**
   * Plans the query, and keeps the text to show for it.
   *
   * @param firstNames names in place of those of the query's first columns
   */
  public static PlannedQuery plan(
      Warehouse warehouse,
      Tables tables,
      String text,
      QueryNode query,
      List<String> firstNames,
      ZoneId zone) {
    return plan(tables.forRefreshes(warehouse), text, query, firstNames, zone);
  }

  private static PlannedQuery plan(
      TableResolver tables, String text, QueryNode query, List<String> firstNames, ZoneId zone) {
    Bindings bindings = new Bindings();
    var planned =
        new QueryPlanner(
                bindings.recording(tables),
                Parameters.none(),
                new EvaluationContext(Instant.now(), zone))
            .dynamicTable(query);
    PlannedQuery result =
        new PlannedQuery(
            text, renamed(planned.columnNames(), firstNames, query), planned.plan(), zone);
    Set<Long> named = bindings.tableIds();
    String behindViews =
        planned.plan().scans().stream()
            .map(Scan::tableId)
            .filter(id -> !named.contains(id))
            .distinct()
            .map(String::valueOf)
            .collect(Collectors.joining(","));
    result.setTableProperty(Bindings.PROPERTY, bindings.namesView() ? bindings.toProperty() : null);
    result.setTableProperty(SourceNames.BEHIND_VIEWS, bindings.namesView() ? behindViews : null);

    String views =
        bindings.viewIds().stream().map(String::valueOf).collect(Collectors.joining(","));
    result.setTableProperty(SourceRights.NAMED_VIEWS, bindings.namesView() ? views : null);
    return result;
  }

  /**
   * Plans a table's query again, because a view in it has changed. The next refresh rebuilds it.
   */
  static void replan(Warehouse warehouse, Transaction transaction, Table table) {
    PlannedQuery old = PlannedQuery.of(warehouse, table);
    TableResolver tables =
        new Tables(transaction.current()).forRefreshes(warehouse).asBoundBy(table);
    List<String> names = DynamicTables.withComingColumns(warehouse, table).schema().names();
    PlannedQuery query = plan(tables, old.text(), Parser.parseQuery(old.text()), names, old.zone());
    DynamicTables.redefine(
        warehouse,
        transaction,
        table,
        query.partitionedBy(old.partitionColumn().orElse(null)),
        Definition.of(table).settings());
  }

  /** The names of a query's columns, with others in place of the first ones. */
  public static List<String> renamed(List<String> all, List<String> firstNames, QueryNode query) {
    List<String> names = new ArrayList<>(all);
    if (firstNames.size() > names.size()) {
      throw query
          .source()
          .place(
              new FreshetException(SqlState.SYNTAX_ERROR, "too many column names were specified"),
              query.source().start());
    }
    Collections.copy(names, firstNames);
    return names;
  }
}
