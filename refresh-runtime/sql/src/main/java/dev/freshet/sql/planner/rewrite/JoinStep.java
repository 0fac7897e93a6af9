package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.Equality;
import dev.freshet.sql.planner.relation.JoinedPair;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A join of two trees that could be made next. */
final class JoinStep {
  /** Kinds of join, best first. */
  private enum Kind {
    ON_KEY,
    ON_EQUALITY,
    ON_CONDITION,
    CROSS
  }

  static final Comparator<JoinStep> BEST_FIRST =
      Comparator.<JoinStep, Kind>comparing(step -> step.kind)
          .thenComparingDouble(step -> step.rows);

  final JoinTree left;
  final JoinTree right;
  final List<Expression> conjuncts;
  private final Kind kind;
  private final double rows;
  private final Map<Set<ColumnReference>, Double> keys = new HashMap<>();

  JoinStep(JoinGraph graph, JoinTree first, JoinTree second, List<Expression> conjuncts) {
    left = first.rows >= second.rows ? first : second;
    right = left == first ? second : first;
    this.conjuncts = conjuncts;
    Set<ColumnReference> leftColumns = new HashSet<>();
    Set<ColumnReference> rightColumns = new HashSet<>();
    double distinctValues = 0;
    double selectivity = 1;
    for (Expression conjunct : conjuncts) {
      Optional<Equality> equality =
          Equality.of(conjunct)
              .flatMap(found -> found.between(left.relation.columns(), right.relation.columns()));
      if (equality.isPresent()) {
        JoinGraph.columnOf(equality.get().left()).ifPresent(leftColumns::add);
        JoinGraph.columnOf(equality.get().right()).ifPresent(rightColumns::add);
        distinctValues = Math.max(distinctValues, graph.distinctValues(equality.get().left()));
      } else {
        selectivity *= Estimate.selectivityOf(conjunct);
      }
    }
    double leftKeyRows = left.rowsKeyedBy(leftColumns);
    double rightKeyRows = right.rowsKeyedBy(rightColumns);
    keys.putAll(rightKeyRows > 0 ? left.keys : Map.of());
    keys.putAll(leftKeyRows > 0 ? right.keys : Map.of());
    double keyRows = Math.max(leftKeyRows, rightKeyRows);
    rows = left.rows * right.rows * selectivity / Math.max(1, Math.max(keyRows, distinctValues));
    if (distinctValues > 0) {
      kind = keyRows > 0 ? Kind.ON_KEY : Kind.ON_EQUALITY;
    } else {
      kind = conjuncts.isEmpty() ? Kind.CROSS : Kind.ON_CONDITION;
    }
  }

  JoinTree join() {
    return new JoinTree(
        JoinedPair.of(JoinType.INNER, left.relation, right.relation, conjuncts), rows, keys);
  }
}
