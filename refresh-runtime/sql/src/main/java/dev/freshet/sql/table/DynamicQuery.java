package dev.freshet.sql.table;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.EvaluationContext;
import dev.freshet.refresh.PlannedQuery;
import dev.freshet.sql.parser.statement.QueryNode;
import dev.freshet.sql.planner.Parameters;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.storage.Warehouse;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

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
    QueryPlanner planner =
        new QueryPlanner(
            tables.forRefreshes(warehouse),
            Parameters.none(),
            new EvaluationContext(Instant.now(), zone));
    var planned = planner.dynamicTable(query);
    return new PlannedQuery(
        text, renamed(planned.columnNames(), firstNames, query), planned.plan(), zone);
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
