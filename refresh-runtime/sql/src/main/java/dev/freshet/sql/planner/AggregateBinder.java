package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Writes a call of an aggregate in terms of those that the engine keeps. */
final class AggregateBinder {
  /** The engine's functions go by their own names too. */
  private static final Map<String, AggregateFunction> FUNCTIONS = functionsByName();

  private static final Set<String> OVER_TRUTH = Set.of("bool_and", "every", "bool_or");

  private static final Pattern REFUSED = Pattern.compile("(range(_intersect)?|rb_\\w+)_agg|xmlagg");

  /** Has one of the engine's aggregates computed, with the call's FILTER and DISTINCT. */
  interface Measurer {
    /** Without an order, it takes the call's. */
    Expression measure(
        AggregateFunction function, List<Expression> values, Map<Expression, SortOrder> ownOrder);
  }

  private final Planning planning;
  private final FunctionCall call;
  private final ExpressionBinder binder;
  private final WholeRows rows;
  private final Function<AggregateTerm, Expression> collector;
  private Expression filter = Conditions.TRUE;
  private Map<Expression, SortOrder> order = Map.of();

  /** The scope is that of the arguments. The collector gives the column that will hold a term. */
  AggregateBinder(
      Planning planning,
      Scope scope,
      FunctionCall call,
      Function<AggregateTerm, Expression> collector) {
    this.planning = planning;
    this.call = call;
    this.collector = collector;
    binder = new ExpressionBinder(planning, scope);
    rows = new WholeRows(planning, scope);
  }

  private static Map<String, AggregateFunction> functionsByName() {
    Map<String, AggregateFunction> functions = new HashMap<>();
    for (AggregateFunction function : AggregateFunction.values()) {
      functions.put(function.name().toLowerCase(Locale.ROOT), function);
    }
    functions.put("avg", AggregateFunction.SUM);
    functions.put("any_value", AggregateFunction.MIN);
    functions.put("bool_and", AggregateFunction.MIN);
    functions.put("every", AggregateFunction.MIN);
    functions.put("bool_or", AggregateFunction.MAX);
    JsonAggregates.NAMES.forEach(name -> functions.put(name, AggregateFunction.ARRAY_AGG));
    functions.put("regr_count", AggregateFunction.CORR);
    functions.put("regr_avgx", AggregateFunction.CORR);
    functions.put("regr_avgy", AggregateFunction.CORR);
    functions.put("variance", AggregateFunction.VAR_SAMP);
    functions.put("stddev", AggregateFunction.STDDEV_SAMP);
    return functions;
  }

  static boolean isAggregate(String name) {
    return FUNCTIONS.containsKey(name) || REFUSED.matcher(name).matches();
  }

  /** Binds a call without OVER. */
  static Expression overGroups(Planning planning, Scope scope, FunctionCall call) {
    Function<AggregateTerm, Expression> collector =
        term -> {
          Set<ColumnReference> read = new HashSet<>();
          Stream.concat(term.arguments.stream(), term.order.keySet().stream())
              .forEach(value -> read.addAll(planning.placeholders.columnsReadBy(value)));
          return scope.ownerOf(read).aggregation("aggregate functions").measure(term);
        };
    return new AggregateBinder(planning, scope.in(Clause.aggregateArguments()), call, collector)
        .bind();
  }

  /** For a function that is no aggregate. */
  static void refuseClauses(FunctionCall call) {
    refuseIf(call.isDistinct(), "DISTINCT", call);
    refuseIf(!call.within().isEmpty(), "WITHIN GROUP", call);
    refuseIf(!call.order().isEmpty(), "ORDER BY", call);
    refuseIf(call.filter().isPresent(), "FILTER", call);
  }

  private static void refuseIf(boolean written, String clause, FunctionCall call) {
    if (written) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          clause + " specified, but " + call.name() + " is not an aggregate function");
    }
  }

  Expression bind() {
    AggregateFunction function = FUNCTIONS.get(call.name());
    if (function == null) {
      throw planning.unsupported("the aggregate " + call.name(), call);
    }
    filter = call.filter().map(node -> binder.condition(node, "FILTER")).orElse(Conditions.TRUE);
    if (countsRows()) {
      return measure(function, List.of(Conditions.TRUE));
    }
    if (OrderedSetAggregates.NAMES.contains(call.name()) || !call.within().isEmpty()) {
      return new OrderedSetAggregates(planning, binder, call, this::measure).bind(function);
    }
    if (JsonAggregates.NAMES.contains(call.name())) {
      List<Expression> values = Expressions.map(call.getOperandList(), rows::valueOrJson);
      order = Tail.bind(call.order(), node -> sortValue(node, values, values));
      return new JsonAggregates(planning, call, this::measure).bind(values, rows);
    }
    List<Expression> arguments =
        Expressions.map(
            call.getOperandList(),
            (SqlNode node) ->
                function == AggregateFunction.COUNT && rows.isRow(node)
                    ? rows.counted(node, call.isDistinct())
                    : binder.bind(node));
    List<Expression> typed = convert(arguments, parameterTypes(function, arguments));
    if (function.resultType(typed.get(0).type()).isEmpty()) {
      throw Planning.undefinedFunction(call.name(), arguments);
    }
    order = Tail.bind(call.order(), node -> sortValue(node, arguments, typed));
    switch (call.name()) {
      case "avg":
        return average(typed.get(0));
      case "regr_count":
        return measure(AggregateFunction.COUNT, List.of(ofPair(typed, 0)));
      case "regr_avgy":
        return average(ofPair(typed, 0));
      case "regr_avgx":
        return average(ofPair(typed, 1));
      default:
        return measure(function, typed);
    }
  }

  /** One of two values, unless the other is null. */
  private static Expression ofPair(List<Expression> pair, int which) {
    return Conditions.onlyIf(
        Conditions.not(Conditions.isNull(pair.get(1 - which))), pair.get(which));
  }

  private boolean countsRows() {
    SqlNode only = call.operandCount() == 1 ? call.operand(0) : null;
    return "count".equals(call.name())
        && only instanceof SqlIdentifier
        && ((SqlIdentifier) only).names.equals(List.of(""));
  }

  private List<SqlType> parameterTypes(AggregateFunction function, List<Expression> arguments) {
    SqlType first = arguments.isEmpty() ? SqlType.UNKNOWN : arguments.get(0).type();
    if (function.takesPairs()) {
      if (call.isDistinct()) {
        throw planning.unsupported(call.name() + " with DISTINCT", call);
      }
      return List.of(SqlType.DOUBLE, SqlType.DOUBLE);
    }
    if (function == AggregateFunction.STRING_AGG) {
      return Collections.nCopies(2, first.equals(SqlType.BYTEA) ? first : SqlType.TEXT);
    }
    return List.of(
        OVER_TRUTH.contains(call.name()) ? SqlType.BOOLEAN : Planning.textIfUnknown(first));
  }

  private List<Expression> convert(List<Expression> arguments, List<SqlType> types) {
    return planning.convertArguments(call.name(), arguments, types);
  }

  private Expression sortValue(SqlNode node, List<Expression> arguments, List<Expression> typed) {
    Expression value = binder.bind(node);
    int argument = arguments.indexOf(value);
    if (argument < 0 && call.isDistinct()) {
      throw planning.error(
          SqlState.INVALID_COLUMN_REFERENCE,
          "in an aggregate with DISTINCT, ORDER BY expressions must appear in argument list",
          node);
    }
    return planning.at(node, () -> planning.key(argument < 0 ? value : typed.get(argument)));
  }

  /** Integers are divided as numerics, and reals are added as doubles. */
  private Expression average(Expression value) {
    Expression added =
        value.type().kind().isFloat() ? Casts.implicit(value, SqlType.DOUBLE) : value;
    Expression sum = measure(AggregateFunction.SUM, List.of(added));
    Expression dividend =
        sum.type().kind().isInteger()
            ? Casts.implicit(sum, SqlType.numeric(SqlType.MAX_PRECISION, 0))
            : sum;
    return Functions.call("/", dividend, measure(AggregateFunction.COUNT, List.of(added)));
  }

  private Expression measure(AggregateFunction function, List<Expression> values) {
    return measure(function, values, Map.of());
  }

  /**
   * An aggregate skips a row whose first argument is null, so FILTER makes it so. ARRAY_AGG takes a
   * condition instead, which the values may already have.
   */
  private Expression measure(
      AggregateFunction function, List<Expression> values, Map<Expression, SortOrder> ownOrder) {
    if (call.isDistinct()) {
      values.forEach(planning::key);
    }
    List<Expression> arguments = new ArrayList<>(values);
    arguments.set(0, Conditions.onlyIf(filter, values.get(0)));
    if (function == AggregateFunction.ARRAY_AGG) {
      Expression taken = values.size() > 1 ? arguments.remove(1) : Conditions.TRUE;
      arguments.add(Conditions.onlyIf(filter, taken));
    }
    Map<Expression, SortOrder> keys = new LinkedHashMap<>();
    if (function.isOrdered()) {
      (ownOrder.isEmpty() ? order : ownOrder)
          .forEach(
              (key, direction) ->
                  keys.put(
                      values.contains(key)
                          ? arguments.get(values.indexOf(key))
                          : Conditions.onlyIf(filter, key),
                      direction));
    }
    boolean distinct = call.isDistinct() && !function.isExtreme();
    boolean countsAll =
        function == AggregateFunction.COUNT
            && !distinct
            && arguments.get(0) instanceof Literal
            && !((Literal) arguments.get(0)).isNull();
    return collector.apply(
        new AggregateTerm(
            function,
            distinct ? AggregateCall.Quantifier.DISTINCT : AggregateCall.Quantifier.ALL,
            countsAll ? List.of() : arguments,
            keys));
  }
}
