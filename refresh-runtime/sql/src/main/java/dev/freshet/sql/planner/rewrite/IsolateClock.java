package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.ClockMarks;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.TimeCondition;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Spells each condition on the clock as a {@link TimeCondition} if it can, outside inner joins. */
final class IsolateClock {
  private IsolateClock() {}

  static Relation apply(Relation relation) {
    Relation rewritten =
        relation.copy(
            Expressions.map(relation.inputs(), IsolateClock::apply), ClockConditions::normalize);
    if (!(rewritten instanceof JoinedPair) || ((JoinedPair) rewritten).type() != JoinType.INNER) {
      return rewritten;
    }
    JoinedPair join = (JoinedPair) rewritten;
    Map<Boolean, List<Expression>> byClock =
        join.expressions().stream().collect(Collectors.partitioningBy(IsolateClock::isTimed));
    return Selection.of(
        JoinedPair.of(JoinType.INNER, join.left(), join.right(), byClock.get(false)),
        byClock.get(true));
  }

  private static boolean isTimed(Expression conjunct) {
    return !Functions.isDeterministic(conjunct)
        && (TimeCondition.of(conjunct).isPresent() || ClockMarks.suffice(conjunct));
  }
}
