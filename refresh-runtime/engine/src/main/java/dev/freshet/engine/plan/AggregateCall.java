package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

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
  private final List<SortKey> order;

  public AggregateCall(AggregateFunction function, Quantifier quantifier, List<Integer> arguments) {
    this(function, quantifier, arguments, List.of());
  }

  /** Only an ordered function heeds the order. Its arguments break ties. */
  public AggregateCall(
      AggregateFunction function,
      Quantifier quantifier,
      List<Integer> arguments,
      List<SortKey> order) {
    this.function = function;
    this.quantifier = quantifier;
    this.arguments = List.copyOf(arguments);
    this.order = List.copyOf(order);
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

  public List<SortKey> order() {
    return order;
  }

  /** The input columns that it reads: its arguments, then those of its order. */
  public List<Integer> columns() {
    List<Integer> columns = new ArrayList<>(arguments);
    order.forEach(key -> columns.add(key.column()));
    return columns;
  }

  /** The same call over an input whose columns have moved. */
  public AggregateCall withColumns(IntUnaryOperator moved) {
    return new AggregateCall(
        function,
        quantifier,
        arguments.stream().map(moved::applyAsInt).collect(Collectors.toList()),
        order.stream().map(key -> key.withColumn(moved)).collect(Collectors.toList()));
  }

  public SqlType resultType(List<SqlType> inputTypes) {
    return arguments.isEmpty()
        ? SqlType.BIGINT
        : function.resultType(inputTypes.get(arguments.get(0))).orElseThrow();
  }
}
