package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.TimeCondition;
import dev.freshet.sql.planner.relation.Concatenation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives each condition on the clock a filter in which it is a {@link TimeCondition}, if it can. */
final class IsolateClock {
  /** An OR computes its input twice, so that must be small. */
  private static final int MAX_SPLIT_NODES = 100;

  private IsolateClock() {}

  static Relation apply(Relation relation) {
    Relation rewritten = relation.mapInputs(IsolateClock::apply);
    if (rewritten.expressions().stream().allMatch(Functions::isDeterministic)) {
      return rewritten;
    }
    List<Expression> conjuncts =
        Conditions.conjuncts(Expressions.map(rewritten.expressions(), ClockConditions::normalize));
    if (rewritten instanceof Selection) {
      return select(rewritten.input(), conjuncts);
    }
    if (!(rewritten instanceof JoinedPair) || ((JoinedPair) rewritten).type() != JoinType.INNER) {
      return rewritten;
    }
    JoinedPair join = (JoinedPair) rewritten;
    Map<Boolean, List<Expression>> byClock =
        conjuncts.stream()
            .collect(
                Collectors.partitioningBy(
                    conjunct -> isTimed(conjunct) || clockBranch(conjunct).isPresent()));
    return select(
        JoinedPair.of(JoinType.INNER, join.left(), join.right(), byClock.get(false)),
        byClock.get(true));
  }

  /** {@code p OR timed} is the rows for which p holds, and those of the others that are timed. */
  private static Relation select(Relation input, List<Expression> conjuncts) {
    List<Expression> plain = new ArrayList<>(conjuncts);
    plain.removeIf(conjunct -> clockBranch(conjunct).isPresent());
    Relation rows = Selection.of(input, plain);
    for (Expression conjunct : conjuncts) {
      Optional<Expression> timed = clockBranch(conjunct);
      if (timed.isPresent()) {
        rows =
            rows.size() > MAX_SPLIT_NODES
                ? Selection.of(rows, List.of(conjunct))
                : split(rows, conjunct, timed.get());
      }
    }
    return rows;
  }

  private static Relation split(Relation rows, Expression disjunction, Expression timed) {
    List<Expression> others = Conditions.disjuncts(disjunction);
    others.remove(timed);
    Expression anyOther = Conditions.or(others);
    List<ColumnReference> columns = List.copyOf(rows.columns());
    return Concatenation.of(
        List.of(
            Selection.of(rows, List.of(anyOther)),
            Selection.of(rows, List.of(Functions.call("is_not_true", anyOther), timed))),
        List.of(columns, columns),
        columns);
  }

  /** The only branch of an OR that reads the clock, if it does so in time conditions. */
  private static Optional<Expression> clockBranch(Expression condition) {
    List<Expression> branches = Conditions.disjuncts(condition);
    List<Expression> onClock = new ArrayList<>(branches);
    onClock.removeIf(Functions::isDeterministic);
    return branches.size() > 1 && onClock.size() == 1 && isTimed(onClock.get(0))
        ? Optional.of(onClock.get(0))
        : Optional.empty();
  }

  private static boolean isTimed(Expression condition) {
    return !Functions.isDeterministic(condition)
        && Conditions.conjuncts(List.of(condition)).stream()
            .allMatch(
                conjunct ->
                    Functions.isDeterministic(conjunct) || TimeCondition.of(conjunct).isPresent());
  }
}
