package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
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
    Relation rewritten =
        relation.mapExpressions(folding).mapExpressions(FactorDisjunctions::factor);
    // Some passes repeat a part of the plan to serve increments, which a volatile plan has not.
    boolean repeatable = VolatileCalls.in(rewritten).isEmpty();
    rewritten = PushFilters.apply(rewritten);
    rewritten = LimitRanks.apply(rewritten);
    rewritten = repeatable ? new JoinPartitionValues(ids).apply(rewritten) : rewritten;
    rewritten = SplitWindows.apply(rewritten);
    rewritten = new CompareWithExtremes(ids).apply(rewritten);
    rewritten = HoistExtensions.apply(rewritten);
    rewritten = PushSemiJoins.apply(rewritten);
    rewritten = OrderJoins.apply(rewritten);
    rewritten = repeatable ? new IsolateClock(ids).apply(rewritten) : rewritten;
    VolatileCalls.refuseRepeats(rewritten);
    List<Expression> values = Expressions.map(outputs, folding);
    values.replaceAll(
        value -> Functions.isVolatile(value) ? value : ClockConditions.normalize(value));
    LookupLowering.refuseRepeats(rewritten);
    return Lowering.compute(rewritten, values);
  }
}
