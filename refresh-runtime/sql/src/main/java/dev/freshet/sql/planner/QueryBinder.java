package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.sql.parser.tree.RecursiveWith;
import dev.freshet.sql.parser.tree.Select;
import dev.freshet.sql.parser.tree.ValuesList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/** Binds any kind of query. */
final class QueryBinder {
  private final Planning planning;

  QueryBinder(Planning planning) {
    this.planning = planning;
  }

  BoundQuery bind(SqlNode query, Scope scope) {
    return bind(query, scope, Tail.NONE);
  }

  private BoundQuery bind(SqlNode query, Scope scope, Tail tail) {
    return planning.at(
        query,
        () -> {
          if (query instanceof SqlOrderBy) {
            return bind(((SqlOrderBy) query).query, scope, tail.and((SqlOrderBy) query));
          }
          if (query instanceof SqlWith) {
            return with((SqlWith) query, scope, inner -> bind(((SqlWith) query).body, inner, tail));
          }
          if (query instanceof Select) {
            return SelectBinder.select(planning, (Select) query, scope, tail);
          }
          BoundQuery rows =
              query instanceof ValuesList
                  ? new ValuesBinder(planning, scope).query((ValuesList) query)
                  : new SetOperationBinder(planning, scope).bind((SqlCall) query);
          return tail == Tail.NONE ? rows : SelectBinder.order(planning, rows, scope, tail);
        });
  }

  /** Binds the body of a WITH, in a scope that has its queries. */
  BoundQuery with(SqlWith with, Scope outer, Function<Scope, BoundQuery> bodyBinder) {
    Map<String, CommonTable> tables = new LinkedHashMap<>();
    Deque<CommonTable> underWay = new ArrayDeque<>();
    Scope scope = outer;
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      String name = item.name.names.get(0);
      if (tables.size() == Planning.MAX_DEPTH) {
        throw planning.error(
            SqlState.LIMIT_EXCEEDED, "WITH has more than " + Planning.MAX_DEPTH + " queries", item);
      }
      Scope before = scope;
      CommonTable table =
          with instanceof RecursiveWith
              ? new RecursiveTable(planning, item, () -> outer.with(tables), underWay)
              : new CommonTable(planning, item, () -> before);
      if (tables.put(name, table) != null) {
        throw planning.error(
            SqlState.DUPLICATE_ALIAS,
            "WITH query name \"" + name + "\" specified more than once",
            item);
      }
      scope = scope.with(Map.of(name, table));
    }
    BoundQuery body = bodyBinder.apply(scope);
    new ArrayDeque<>(tables.values())
        .descendingIterator()
        .forEachRemaining(CommonTable::checkIfUnused);
    return body;
  }
}
