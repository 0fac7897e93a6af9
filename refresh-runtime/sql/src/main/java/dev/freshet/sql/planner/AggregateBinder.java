package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.data.type.TypeKind;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.planner.relation.Conditions;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Writes a call of an aggregate in terms of those that the engine keeps. */
final class AggregateBinder {
  private static final Set<String> SUPPORTED =
      Set.of("count", "sum", "avg", "min", "max", "bool_and", "every", "bool_or");
  private static final Pattern REFUSED =
      Pattern.compile(
          "(string|array|jsonb?(_object)?|range|rb_\\w+)_agg|any_value|bit_(and|or|xor)|grouping|corr|(stddev|var|covar)_(pop|samp)|stddev|variance|regr_\\w+");

  private final Planning planning;
  private final Scope scope;
  private final FunctionCall call;
  private final ExpressionBinder binder;

  AggregateBinder(Planning planning, Scope scope, FunctionCall call) {
    this.planning = planning;
    this.scope = scope;
    this.call = call;
    binder = new ExpressionBinder(planning, scope.insideAggregate());
  }

  static boolean isAggregate(String name) {
    return SUPPORTED.contains(name) || REFUSED.matcher(name).matches();
  }

  Expression bind() {
    if (!SUPPORTED.contains(call.name())) {
      throw planning.unsupported("the aggregate " + call.name(), call);
    }
    Expression filter =
        call.filter().map(node -> binder.condition(node, "FILTER")).orElse(Conditions.TRUE);
    if (countsRows()) {
      return measure(AggregateFunction.COUNT, Conditions.TRUE, filter);
    }
    List<Expression> arguments = binder.bindAll(call.getOperandList());
    if (arguments.size() != 1) {
      throw undefined(arguments);
    }
    Expression value = planning.typed(arguments.get(0));
    switch (call.name()) {
      case "sum":
        return measure(AggregateFunction.SUM, number(value), filter);
      case "avg":
        return average(number(value), filter);
      case "bool_and":
      case "every":
        return measure(AggregateFunction.MIN, truth(arguments.get(0)), filter);
      case "bool_or":
        return measure(AggregateFunction.MAX, truth(arguments.get(0)), filter);
      default:
        return measure(
            AggregateFunction.valueOf(call.name().toUpperCase(Locale.ROOT)), value, filter);
    }
  }

  private boolean countsRows() {
    SqlNode only = call.operandCount() == 1 ? call.operand(0) : null;
    return "count".equals(call.name())
        && only instanceof SqlIdentifier
        && ((SqlIdentifier) only).names.equals(List.of(""));
  }

  private Expression number(Expression value) {
    if (value.type().kind() == TypeKind.INTERVAL) {
      throw planning.unsupported(call.name() + " of intervals", call);
    }
    if (!value.type().kind().isNumber()) {
      throw undefined(List.of(value));
    }
    return value;
  }

  private Expression truth(Expression value) {
    if (!value.type().equals(SqlType.BOOLEAN) && !value.type().equals(SqlType.UNKNOWN)) {
      throw undefined(List.of(value));
    }
    return Casts.implicit(value, SqlType.BOOLEAN);
  }

  private FreshetException undefined(List<Expression> arguments) {
    String types =
        arguments.stream()
            .map(argument -> argument.type().kind().sqlName())
            .collect(Collectors.joining(", "));
    return new FreshetException(
        SqlState.UNDEFINED_FUNCTION, "function " + call.name() + "(" + types + ") does not exist");
  }

  /** Integers are divided as numerics, and reals are added as doubles. */
  private Expression average(Expression value, Expression filter) {
    Expression added =
        value.type().kind().isFloat() ? Casts.implicit(value, SqlType.DOUBLE) : value;
    Expression sum = measure(AggregateFunction.SUM, added, filter);
    Expression dividend =
        sum.type().kind().isInteger()
            ? Casts.implicit(sum, SqlType.numeric(SqlType.MAX_PRECISION, 0))
            : sum;
    return Functions.call("/", dividend, measure(AggregateFunction.COUNT, added, filter));
  }

  /** Every aggregate skips nulls, so FILTER makes the argument null. */
  private Expression measure(AggregateFunction function, Expression value, Expression filter) {
    Expression argument =
        filter.equals(Conditions.TRUE)
            ? value
            : Casts.implicit(Functions.call("case", filter, value), value.type());
    boolean distinct =
        call.isDistinct()
            && (function == AggregateFunction.COUNT || function == AggregateFunction.SUM);
    boolean countsAll =
        function == AggregateFunction.COUNT
            && !distinct
            && argument instanceof Literal
            && !((Literal) argument).isNull();
    return scope
        .aggregationOver(planning.placeholders.columnsReadBy(argument))
        .measure(
            function,
            distinct ? AggregateCall.Quantifier.DISTINCT : AggregateCall.Quantifier.ALL,
            countsAll ? List.of() : List.of(argument));
  }
}
