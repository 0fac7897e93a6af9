package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.ClockMarks;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.TimeCondition;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Spells each condition on the clock as a {@link TimeCondition} if it can, outside joins. */
final class IsolateClock {
  private final ColumnIds ids;

  IsolateClock(ColumnIds ids) {
    this.ids = ids;
  }

  Relation apply(Relation relation) {
    Relation rewritten =
        relation.copy(Expressions.map(relation.inputs(), this::apply), ClockConditions::normalize);
    if (!(rewritten instanceof JoinedPair)) {
      return rewritten;
    }
    JoinedPair join = (JoinedPair) rewritten;
    if (join.type() != JoinType.INNER) {
      return markInputs(join);
    }
    Map<Boolean, List<Expression>> byClock =
        join.expressions().stream().collect(Collectors.partitioningBy(IsolateClock::isTimed));
    return Selection.of(
        JoinedPair.of(JoinType.INNER, join.left(), join.right(), byClock.get(false)),
        byClock.get(true));
  }

  /** Such a join's condition cannot move above it, so each input brings its own marks. */
  private Relation markInputs(JoinedPair join) {
    List<Expression> condition = new ArrayList<>(join.expressions());
    List<Relation> inputs = new ArrayList<>();
    for (Relation input : join.inputs()) {
      Map<ColumnReference, Expression> marks = new LinkedHashMap<>();
      condition.replaceAll(conjunct -> mark(conjunct, input, marks));
      inputs.add(Extension.of(input, marks));
    }
    return JoinedPair.of(join.type(), inputs.get(0), inputs.get(1), condition);
  }

  private Expression mark(Expression part, Relation input, Map<ColumnReference, Expression> marks) {
    if (Functions.isDeterministic(part)) {
      return part;
    }
    if (input.provides(part) && ClockMarks.suffice(part)) {
      ColumnReference column = ids.fresh(part.type());
      marks.put(column, part);
      return column;
    }
    Call call = (Call) part;
    return new Call(
        call.name(),
        Expressions.map(call.arguments(), (Expression argument) -> mark(argument, input, marks)),
        call.type());
  }

  private static boolean isTimed(Expression conjunct) {
    return !Functions.isDeterministic(conjunct)
        && (TimeCondition.of(conjunct).isPresent() || ClockMarks.suffice(conjunct));
  }
}
