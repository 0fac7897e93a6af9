package dev.freshet.engine.plan;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * One row for each group: its keys, then its aggregates. With no keys there is always exactly one
 * row. With no aggregates this is DISTINCT.
 */
public final class Aggregate extends Plan {
  private final List<Integer> keys;
  private final List<AggregateCall> calls;

  public Aggregate(Plan input, List<Integer> keys, List<AggregateCall> calls) {
    super(List.of(input), outputTypes(input, keys, calls));
    this.keys = List.copyOf(keys);
    this.calls = List.copyOf(calls);
  }

  private static List<SqlType> outputTypes(
      Plan input, List<Integer> keys, List<AggregateCall> calls) {
    for (AggregateCall call : calls) {
      // Which of some equal intervals, such as 1 day and 24 hours, is added would show in the sum.
      if (call.function() == AggregateFunction.SUM
          && call.quantifier() == AggregateCall.Quantifier.DISTINCT
          && call.resultType(input.types()).equals(SqlType.INTERVAL)) {
        throw new FreshetException(
            SqlState.FEATURE_NOT_SUPPORTED,
            "the sum or average of DISTINCT intervals is not supported");
      }
    }
    List<SqlType> types = new ArrayList<>(input.typesAt(keys));
    calls.forEach(call -> types.add(call.resultType(input.types())));
    return types;
  }

  public List<Integer> keys() {
    return keys;
  }

  public List<AggregateCall> calls() {
    return calls;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Aggregate(newInputs.get(0), keys, calls);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
