package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.sql.planner.relation.Relation;
import java.util.Map;
import java.util.Set;

/** Some tables of a {@link JoinGraph}, joined. */
final class JoinTree {
  final Relation relation;
  final double rows;

  /** Each set of columns that is unique here, with the rows of the table whose key it is. */
  final Map<Set<ColumnReference>, Double> keys;

  JoinTree(Relation relation, double rows, Map<Set<ColumnReference>, Double> keys) {
    this.relation = relation;
    this.rows = rows;
    this.keys = keys;
  }

  static JoinTree of(JoinGraph graph, int table) {
    Estimate estimate = graph.estimate(table);
    double unfiltered = graph.unfilteredRows(table);
    return new JoinTree(
        graph.tables.get(table),
        unfiltered * estimate.selectivity,
        estimate.key == null ? Map.of() : Map.of(estimate.key, unfiltered));
  }

  /** The rows of the biggest table whose key is among the columns, or 0 if there is none. */
  double rowsKeyedBy(Set<ColumnReference> columns) {
    double most = 0;
    for (Map.Entry<Set<ColumnReference>, Double> key : keys.entrySet()) {
      most = columns.containsAll(key.getKey()) ? Math.max(most, key.getValue()) : most;
    }
    return most;
  }
}
