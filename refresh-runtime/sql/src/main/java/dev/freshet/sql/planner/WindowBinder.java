package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.FrameBound;
import dev.freshet.engine.plan.WindowCall;
import dev.freshet.engine.plan.WindowFunction;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.WindowMeasure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a call with OVER in terms of the engine's window functions. */
final class WindowBinder {
  private static final Set<String> NAMES =
      Set.of(
          "row_number",
          "rank",
          "dense_rank",
          "percent_rank",
          "cume_dist",
          "ntile",
          "lag",
          "lead",
          "first_value",
          "last_value",
          "nth_value");

  private final Planning planning;
  private final FunctionCall call;
  private final Windows windows;
  private final Scope argumentScope;
  private final BoundWindow window;

  WindowBinder(Planning planning, Scope scope, FunctionCall call) {
    this.planning = planning;
    this.call = call;
    windows = scope.clause().windows();
    argumentScope = scope.in(scope.clause().windowArguments());
    window = new BoundWindow(planning, scope, windows.resolve(call.window().orElseThrow()));
  }

  /** Whether a function can only be called with OVER. */
  static boolean isWindowFunction(String name) {
    return NAMES.contains(name);
  }

  Expression bind() {
    boolean isAggregate = AggregateBinder.isAggregate(call.name());
    if (!isAggregate && !isWindowFunction(call.name())) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "OVER specified, but "
              + call.name()
              + " is not a window function nor an aggregate function");
    }
    refuseIf(call.isDistinct(), "DISTINCT is not implemented for window functions");
    refuseIf(!call.order().isEmpty(), "aggregate ORDER BY is not implemented for window functions");
    refuseIf(
        !call.within().isEmpty(), "OVER is not supported for ordered-set aggregate " + call.name());
    if (isAggregate) {
      return new AggregateBinder(
              planning,
              argumentScope,
              call,
              term ->
                  overFrame(
                      term.arguments,
                      positions ->
                          WindowCall.aggregate(term.function, positions, window.start, window.end)))
          .bind();
    }
    refuseIf(
        call.filter().isPresent(), "FILTER is not implemented for non-aggregate window functions");
    return function(new ExpressionBinder(planning, argumentScope).bindAll(call.getOperandList()));
  }

  private static void refuseIf(boolean written, String message) {
    if (written) {
      throw new FreshetException(SqlState.FEATURE_NOT_SUPPORTED, message);
    }
  }

  private Expression function(List<Expression> arguments) {
    SqlType first =
        arguments.isEmpty() ? SqlType.UNKNOWN : Planning.textIfUnknown(arguments.get(0).type());
    switch (call.name()) {
      case "lag":
      case "lead":
        return neighbour(arguments);
      case "first_value":
        return nthValue(convert(arguments, first).get(0), 1);
      case "last_value":
        return nthValue(convert(arguments, first).get(0), -1);
      case "nth_value":
        List<Expression> typed = convert(arguments, first, SqlType.INTEGER);
        return positive(typed, SqlState.INVALID_NTH_VALUE_ARGUMENT)
            .map(n -> nthValue(typed.get(0), n))
            .orElse(Literal.ofNull(first));
      case "ntile":
        return positive(convert(arguments, SqlType.INTEGER), SqlState.INVALID_NTILE_ARGUMENT)
            .map(this::ranking)
            .orElse(Literal.ofNull(SqlType.INTEGER));
      default:
        convert(arguments);
        return ranking(0);
    }
  }

  private List<Expression> convert(List<Expression> arguments, SqlType... types) {
    return planning.convertArguments(call.name(), arguments, List.of(types));
  }

  private OptionalLong constant(Expression value, int argument) {
    return planning.wholeNumber(value, call.name(), call.operand(argument));
  }

  /** The last argument, or empty if it is null. */
  private Optional<Integer> positive(List<Expression> arguments, SqlState ifNot) {
    OptionalLong number = constant(arguments.get(arguments.size() - 1), arguments.size() - 1);
    if (number.orElse(1) < 1) {
      throw new FreshetException(
          ifNot, "argument of " + call.name() + " must be greater than zero");
    }
    return number.isPresent() ? Optional.of((int) number.getAsLong()) : Optional.empty();
  }

  private Expression ranking(int number) {
    WindowFunction function = WindowFunction.valueOf(call.name().toUpperCase(Locale.ROOT));
    return windows.add(
        window.keys, new WindowMeasure(WindowCall.ranking(function, number), List.of()));
  }

  private Expression nthValue(Expression value, int n) {
    return overFrame(
        List.of(value), positions -> WindowCall.nthValue(positions, n, window.start, window.end));
  }

  /** The function makes the call, given where its arguments are. */
  private Expression overFrame(
      List<Expression> arguments, Function<List<Integer>, WindowCall> caller) {
    List<Expression> operands = new ArrayList<>(window.boundValues);
    operands.addAll(arguments);
    return windows.add(
        window.frameKeys,
        new WindowMeasure(
            caller
                .apply(positions(window.boundValues.size(), operands.size()))
                .excluding(window.exclusion),
            operands));
  }

  private static List<Integer> positions(int from, int to) {
    return IntStream.range(from, to).boxed().collect(Collectors.toList());
  }

  /** LAG and LEAD take a value, and maybe an offset and then a default. */
  private Expression neighbour(List<Expression> arguments) {
    if (arguments.isEmpty() || arguments.size() > 3) {
      throw Planning.undefinedFunction(call.name(), arguments);
    }
    List<SqlType> types = Expressions.map(arguments, Expression::type);
    List<List<Expression>> values = new ArrayList<>(List.of(List.of(arguments.get(0))));
    arguments.stream().skip(2).forEach(fallback -> values.add(List.of(fallback)));
    List<Expression> operands =
        Expressions.map(planning.unify(call.name(), values), (List<Expression> row) -> row.get(0));
    OptionalLong offset = OptionalLong.of(1);
    if (arguments.size() > 1) {
      types.set(1, SqlType.INTEGER);
      offset = constant(planning.convertArguments(call.name(), arguments, types).get(1), 1);
    }
    if (offset.isEmpty()) {
      return Literal.ofNull(operands.get(0).type());
    }
    long rows = "lag".equals(call.name()) ? -offset.getAsLong() : offset.getAsLong();
    FrameBound row =
        new FrameBound(
            FrameBound.Kind.ROWS,
            (int) Math.max(-BoundWindow.MAX_OFFSET, Math.min(BoundWindow.MAX_OFFSET, rows)));
    return windows.add(
        window.keys,
        new WindowMeasure(
            WindowCall.nthValue(positions(0, operands.size()), 1, row, row), operands));
  }
}
