package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import java.util.Set;

/**
 * Moves a semi-join that filters strongly below the inner joins, onto the one table whose keys it
 * tests, so that they join and store only the rows that pass.
 */
final class PushSemiJoins {
  private PushSemiJoins() {}

  static Relation apply(Relation relation) {
    Relation rewritten = relation.mapInputs(PushSemiJoins::apply);
    return rewritten instanceof JoinedPair && isSelective((JoinedPair) rewritten)
        ? push((JoinedPair) rewritten, rewritten.input())
        : rewritten;
  }

  /** A test of plain columns cannot fail on a row that the joins would have dropped. */
  private static boolean isSelective(JoinedPair join) {
    if (join.type() != JoinType.SEMI) {
      return false;
    }
    JoinKeys keys = new JoinKeys(join);
    return keys.residual.isEmpty()
        && !keys.left.isEmpty()
        && keys.left.stream().allMatch(ColumnReference.class::isInstance)
        && Estimate.of(join.right()).selectivity < 1;
  }

  private static Relation push(JoinedPair semi, Relation left) {
    if (left instanceof JoinedPair && ((JoinedPair) left).type() == JoinType.INNER) {
      Set<ColumnReference> tested = Expressions.columnsOf(new JoinKeys(semi).left);
      for (Relation side : left.inputs()) {
        if (side.columns().containsAll(tested)) {
          return left.mapInputs(input -> input == side ? push(semi, side) : input);
        }
      }
    }
    return JoinedPair.of(JoinType.SEMI, left, semi.right(), semi.expressions());
  }
}
