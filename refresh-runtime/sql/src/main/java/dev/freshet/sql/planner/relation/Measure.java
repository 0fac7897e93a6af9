package dev.freshet.sql.planner.relation;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import java.util.List;
import java.util.Objects;

/** An aggregate of a {@link Grouping}, over columns of its input. */
public final class Measure {
  private final AggregateFunction function;
  private final AggregateCall.Quantifier quantifier;
  private final List<ColumnReference> arguments;

  public Measure(
      AggregateFunction function,
      AggregateCall.Quantifier quantifier,
      List<ColumnReference> arguments) {
    this.function = function;
    this.quantifier = quantifier;
    this.arguments = List.copyOf(arguments);
  }

  public AggregateFunction function() {
    return function;
  }

  public AggregateCall.Quantifier quantifier() {
    return quantifier;
  }

  public List<ColumnReference> arguments() {
    return arguments;
  }

  public SqlType type() {
    return arguments.isEmpty()
        ? SqlType.BIGINT
        : function.resultType(arguments.get(0).type()).orElseThrow();
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Measure)) {
      return false;
    }
    Measure measure = (Measure) other;
    return function == measure.function
        && quantifier == measure.quantifier
        && arguments.equals(measure.arguments);
  }

  @Override
  public int hashCode() {
    return Objects.hash(function, quantifier, arguments);
  }
}
