package dev.freshet.sql.planner.relation;

import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An aggregate of a {@link Grouping}, over columns of its input. */
public final class Measure {
  private final AggregateFunction function;
  private final AggregateCall.Quantifier quantifier;
  private final List<ColumnReference> arguments;
  private final Map<ColumnReference, SortOrder> order;

  public Measure(
      AggregateFunction function,
      AggregateCall.Quantifier quantifier,
      List<ColumnReference> arguments,
      Map<ColumnReference, SortOrder> order) {
    this.function = function;
    this.quantifier = quantifier;
    this.arguments = List.copyOf(arguments);
    this.order = Collections.unmodifiableMap(new LinkedHashMap<>(order));
  }

  /** Over all rows, in any order. */
  public static Measure of(AggregateFunction function, ColumnReference... arguments) {
    return new Measure(function, AggregateCall.Quantifier.ALL, List.of(arguments), Map.of());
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

  public Map<ColumnReference, SortOrder> order() {
    return order;
  }

  /** All that it reads. */
  public List<ColumnReference> columns() {
    return Relation.concat(arguments, order.keySet());
  }

  public SqlType type() {
    return arguments.isEmpty()
        ? SqlType.BIGINT
        : function.resultType(arguments.get(0).type()).orElseThrow();
  }

  private List<Object> parts() {
    return List.of(function, quantifier, arguments, List.copyOf(order.entrySet()));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Measure && parts().equals(((Measure) other).parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }
}
