package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One window function, with its frame. */
public final class WindowCall {
  private final WindowFunction function;
  private final AggregateFunction aggregate;
  private final List<Integer> arguments;
  private final int number;
  private final FrameBound start;
  private final FrameBound end;
  private final Exclusion exclusion;

  WindowCall(
      WindowFunction function,
      AggregateFunction aggregate,
      List<Integer> arguments,
      int number,
      FrameBound start,
      FrameBound end,
      Exclusion exclusion) {
    this.function = function;
    this.aggregate = aggregate;
    this.arguments = List.copyOf(arguments);
    this.number = number;
    this.start = start;
    this.end = end;
    this.exclusion = exclusion;
  }

  /** A function of the row's place alone. Only NTILE heeds the number, which is positive. */
  public static WindowCall ranking(WindowFunction function, int number) {
    return new WindowCall(
        function,
        null,
        List.of(),
        number,
        FrameBound.UNBOUNDED,
        FrameBound.UNBOUNDED,
        Exclusion.NO_OTHERS);
  }

  /** See {@link WindowFunction#NTH_VALUE}. The arguments have one type. */
  public static WindowCall nthValue(
      List<Integer> arguments, int n, FrameBound start, FrameBound end) {
    return new WindowCall(
        WindowFunction.NTH_VALUE, null, arguments, n, start, end, Exclusion.NO_OTHERS);
  }

  public static WindowCall aggregate(
      AggregateFunction aggregate, List<Integer> arguments, FrameBound start, FrameBound end) {
    return new WindowCall(
        WindowFunction.AGGREGATE, aggregate, arguments, 0, start, end, Exclusion.NO_OTHERS);
  }

  public WindowCall excluding(Exclusion rows) {
    return new WindowCall(function, aggregate, arguments, number, start, end, rows);
  }

  public WindowFunction function() {
    return function;
  }

  public Optional<AggregateCall> aggregate() {
    return Optional.ofNullable(aggregate)
        .map(kind -> new AggregateCall(kind, AggregateCall.Quantifier.ALL, arguments));
  }

  public List<Integer> arguments() {
    return arguments;
  }

  public int number() {
    return number;
  }

  public FrameBound start() {
    return start;
  }

  public FrameBound end() {
    return end;
  }

  public Exclusion exclusion() {
    return exclusion;
  }

  /** The input columns that it reads. */
  public List<Integer> columns() {
    List<Integer> columns = new ArrayList<>(arguments);
    Stream.of(start, end)
        .filter(bound -> bound.kind() == FrameBound.Kind.VALUE)
        .forEach(bound -> columns.add(bound.amount()));
    return columns;
  }

  /** The same call over an input whose columns have moved. */
  public WindowCall withColumns(IntUnaryOperator moved) {
    List<Integer> movedArguments =
        arguments.stream().map(moved::applyAsInt).collect(Collectors.toList());
    return new WindowCall(
        function,
        aggregate,
        movedArguments,
        number,
        start.withColumn(moved),
        end.withColumn(moved),
        exclusion);
  }

  public SqlType resultType(List<SqlType> inputTypes) {
    switch (function) {
      case AGGREGATE:
        return aggregate().orElseThrow().resultType(inputTypes);
      case NTH_VALUE:
        return inputTypes.get(arguments.get(0));
      case PERCENT_RANK:
      case CUME_DIST:
        return SqlType.DOUBLE;
      case NTILE:
        return SqlType.INTEGER;
      default:
        return SqlType.BIGINT;
    }
  }
}
