package dev.freshet.sql.planner;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.parser.tree.Subquery;
import dev.freshet.sql.planner.unnest.NestedQuery;
import dev.freshet.sql.planner.unnest.Placeholders;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives equal subqueries of one SELECT the same placeholder. They are then computed once, and match
 * as other expressions do in GROUP BY, DISTINCT and ORDER BY.
 */
final class SameSubqueries {
  private final Map<List<Object>, ColumnReference> placeholders = new HashMap<>();

  /** The guards are the conditions under which this occurrence is asked. */
  ColumnReference add(
      Placeholders all,
      Subquery node,
      List<Expression> operands,
      NestedQuery query,
      List<Expression> guards) {
    List<Object> key = Arrays.asList(node.form(), node.comparison(), operands, node.spelling());
    ColumnReference placeholder =
        placeholders.computeIfAbsent(key, first -> all.add(query.guardedBy(guards)));
    all.retainGuards(placeholder, guards);
    return placeholder;
  }
}
