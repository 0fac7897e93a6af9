package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import java.util.List;
import java.util.function.UnaryOperator;

/** The passes, in their order. */
public final class Optimizer {
  private Optimizer() {}

  /**
   * The plan that computes the outputs from a relation with no free columns.
   *
   * @param folding replaces the constant parts of an expression by their values
   */
  public static Plan plan(
      ColumnIds ids,
      Relation relation,
      List<Expression> outputs,
      UnaryOperator<Expression> folding) {
    Relation rewritten = foldConstants(relation, folding);
    rewritten = FactorDisjunctions.apply(rewritten);
    rewritten = PushFilters.apply(rewritten);
    rewritten = LimitRanks.apply(rewritten);
    rewritten = new JoinPartitionValues(ids).apply(rewritten);
    rewritten = HoistExtensions.apply(rewritten);
    rewritten = OrderJoins.apply(rewritten);
    rewritten = IsolateClock.apply(rewritten);
    return Lowering.compute(rewritten, Expressions.map(outputs, folding));
  }

  private static Relation foldConstants(Relation relation, UnaryOperator<Expression> folding) {
    return relation.copy(
        Expressions.map(relation.inputs(), (Relation input) -> foldConstants(input, folding)),
        folding);
  }
}
