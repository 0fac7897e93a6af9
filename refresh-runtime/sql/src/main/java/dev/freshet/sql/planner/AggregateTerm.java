package dev.freshet.sql.planner;

import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import java.util.List;
import java.util.Map;

/** One of the engine's aggregates over expressions, before it is put in a grouping or a window. */
final class AggregateTerm {
  final AggregateFunction function;
  final AggregateCall.Quantifier quantifier;
  final List<Expression> arguments;
  final Map<Expression, SortOrder> order;

  AggregateTerm(
      AggregateFunction function,
      AggregateCall.Quantifier quantifier,
      List<Expression> arguments,
      Map<Expression, SortOrder> order) {
    this.function = function;
    this.quantifier = quantifier;
    this.arguments = arguments;
    this.order = order;
  }

  /** Whether, with no order of its own, it takes that of an ordered subquery. */
  boolean followsInputOrder() {
    return function.isOrdered() && quantifier == AggregateCall.Quantifier.ALL;
  }

  /** The arguments that must be the same throughout a group. */
  List<Expression> directArguments() {
    return function == AggregateFunction.PERCENTILE_CONT
            || function == AggregateFunction.PERCENTILE_DISC
        ? arguments.subList(1, 2)
        : List.of();
  }
}
