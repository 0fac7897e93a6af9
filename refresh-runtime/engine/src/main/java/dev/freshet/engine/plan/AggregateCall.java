package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.List;

/** One aggregate over columns of the input. */
public final class AggregateCall {
  /** Whether equal arguments count once or each time. */
  public enum Quantifier {
    ALL,
    DISTINCT
  }

  private final AggregateFunction function;
  private final Quantifier quantifier;
  private final List<Integer> arguments;

  public AggregateCall(AggregateFunction function, Quantifier quantifier, List<Integer> arguments) {
    this.function = function;
    this.quantifier = quantifier;
    this.arguments = List.copyOf(arguments);
  }

  public AggregateFunction function() {
    return function;
  }

  public Quantifier quantifier() {
    return quantifier;
  }

  public List<Integer> arguments() {
    return arguments;
  }

  public SqlType resultType(List<SqlType> inputTypes) {
    return arguments.isEmpty()
        ? SqlType.BIGINT
        : function.resultType(inputTypes.get(arguments.get(0))).orElseThrow();
  }
}
