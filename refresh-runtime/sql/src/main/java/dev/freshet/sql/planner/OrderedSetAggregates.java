package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.planner.relation.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Binds the aggregates that take WITHIN GROUP. */
final class OrderedSetAggregates {
  static final Set<String> NAMES = Set.of("percentile_cont", "percentile_disc", "mode");

  private static final int MAX_FRACTIONS = 1001;

  private final Planning planning;
  private final ExpressionBinder binder;
  private final FunctionCall call;
  private final AggregateBinder.Measurer measurer;

  OrderedSetAggregates(
      Planning planning,
      ExpressionBinder binder,
      FunctionCall call,
      AggregateBinder.Measurer measurer) {
    this.planning = planning;
    this.binder = binder;
    this.call = call;
    this.measurer = measurer;
  }

  Expression bind(AggregateFunction function) {
    checkClauses();
    List<Expression> arguments = binder.bindAll(call.getOperandList());
    call.within().forEach(item -> arguments.add(binder.bind(Tail.valueOf(item))));
    if (call.within().size() > 1) {
      throw Planning.undefinedFunction(call.name(), arguments);
    }
    SqlType ordered = planning.key(arguments.get(call.operandCount())).type();
    if (function == AggregateFunction.MODE) {
      return measure(function, planning.convertArguments(call.name(), arguments, List.of(ordered)));
    }
    boolean ofMany = arguments.get(0).type().isArray();
    List<Expression> typed =
        planning.convertArguments(
            call.name(),
            arguments,
            List.of(
                ofMany ? SqlType.arrayOf(SqlType.DOUBLE) : SqlType.DOUBLE,
                function == AggregateFunction.PERCENTILE_CONT && !ordered.equals(SqlType.INTERVAL)
                    ? SqlType.DOUBLE
                    : ordered));
    return ofMany
        ? percentiles(function, typed.get(1), typed.get(0))
        : percentile(function, typed.get(1), typed.get(0));
  }

  private void checkClauses() {
    if (call.within().isEmpty()) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          "WITHIN GROUP is required for ordered-set aggregate " + call.name());
    }
    if (!NAMES.contains(call.name())) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          call.name() + " is not an ordered-set aggregate, so it cannot have WITHIN GROUP");
    }
    if (call.isDistinct() || !call.order().isEmpty()) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR, "cannot use DISTINCT or another ORDER BY with WITHIN GROUP");
    }
  }

  /** A group without values has no array. */
  private Expression percentiles(AggregateFunction function, Expression value, Expression array) {
    Literal fractions =
        planning.constant(array, array.type(), "an array of fractions", call.operand(0));
    if (fractions.isNull()) {
      return Literal.ofNull(SqlType.arrayOf(value.type()));
    }
    long count = planning.wholeNumber(planning.call("cardinality", fractions), "", call).orElse(0);
    if (count < 1 || count > MAX_FRACTIONS) {
      throw planning.unsupported(
          "an array of no fractions, or of more than " + MAX_FRACTIONS + ",", call.operand(0));
    }
    List<Expression> results = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      results.add(
          percentile(
              function,
              value,
              planning.fold(
                  planning.call(Operation.SUBSCRIPT, fractions, Literal.of(SqlType.INTEGER, i)))));
    }
    Expression values = measurer.measure(AggregateFunction.COUNT, List.of(value), Map.of());
    return Conditions.onlyIf(
        planning.call(">", values, Literal.of(SqlType.BIGINT, 0)),
        planning.call(Operation.ARRAY, results));
  }

  private Expression percentile(AggregateFunction function, Expression value, Expression fraction) {
    return function == AggregateFunction.PERCENTILE_CONT && value.type().equals(SqlType.INTERVAL)
        ? interpolated(value, fraction)
        : measure(function, List.of(value, fraction));
  }

  /** The engine interpolates only doubles, so intervals are picked from the sorted group. */
  private Expression interpolated(Expression value, Expression written) {
    Literal fraction =
        planning.constant(written, SqlType.DOUBLE, "percentile_cont of intervals", call.operand(0));
    double share = fraction.isNull() ? 0 : Double.parseDouble(fraction.text());
    if (!(share >= 0 && share <= 1)) {
      throw new FreshetException(
          SqlState.NUMERIC_OUT_OF_RANGE,
          "percentile value " + fraction.text() + " is not between 0 and 1");
    }
    Expression sorted =
        measure(
            AggregateFunction.ARRAY_AGG, List.of(value, Conditions.not(Conditions.isNull(value))));
    Expression one = Literal.of(SqlType.INTEGER, 1);
    Expression place =
        planning.call("*", fraction, planning.call("-", planning.call("cardinality", sorted), one));
    Expression floor = planning.call("floor", place);
    Expression low = planning.call(Operation.SUBSCRIPT, sorted, planning.call("+", floor, one));
    Expression high =
        planning.call(
            Operation.SUBSCRIPT, sorted, planning.call("+", planning.call("ceil", place), one));
    return planning.call(
        "+",
        planning.call("*", planning.call("-", high, low), planning.call("-", place, floor)),
        low);
  }

  /** The engine takes first the value that is ordered by. */
  private Expression measure(AggregateFunction function, List<Expression> arguments) {
    return measurer.measure(
        function, arguments, Map.of(arguments.get(0), Tail.directionOf(call.within().get(0))));
  }
}
