package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;

/** Binds a call of any kind of function. */
final class CallBinder {
  /** The functions that take a whole row as the JSON object of its columns. */
  private static final Pattern MAKES_JSON =
      Pattern.compile("to_jsonb?|array_to_json|jsonb?_build_(object|array)");

  private static final Set<String> CASTS =
      Set.of(
          "bool",
          "int2",
          "int4",
          "int8",
          "float4",
          "float8",
          "text",
          "timestamptz",
          "uuid",
          "jsonb");

  private static final List<String> INTERVAL_FIELDS =
      List.of("years", "months", "weeks", "days", "hours", "mins", "secs");

  private final Planning planning;
  private final Scope scope;
  private final ExpressionBinder binder;

  CallBinder(Planning planning, Scope scope) {
    this.planning = planning;
    this.scope = scope;
    binder = new ExpressionBinder(planning, scope);
  }

  Expression bind(FunctionCall call) {
    if (call.window().isPresent()) {
      return new WindowBinder(planning, scope, call).bind();
    }
    if (AggregateBinder.isAggregate(call.name())) {
      return AggregateBinder.overGroups(planning, scope, call);
    }
    if (WindowBinder.isWindowFunction(call.name())) {
      throw call.within().isEmpty()
          ? new FreshetException(
              SqlState.WRONG_OBJECT_TYPE,
              "window function " + call.name() + " requires an OVER clause")
          : planning.unsupported(call.name() + " WITHIN GROUP", call);
    }
    AggregateBinder.refuseClauses(call);
    if ("current_schema".equals(call.name())) {
      return planning.currentSchema();
    }
    if (SetFunctionBinder.givesRecords(call.name())) {
      throw planning.unsupported(call.name() + " outside FROM", call);
    }
    if (Functions.returnsSet(call.name())) {
      return new SetFunctionBinder(planning, scope.clause().sets())
          .value(call.name(), binder.bindAll(call.getOperandList()));
    }
    return "grouping".equals(call.name()) ? grouping(call) : scalar(call);
  }

  private Expression scalar(FunctionCall call) {
    String name = call.name();
    Optional<Expression> ofCatalog = new CatalogCalls(planning, binder).bind(call);
    if (ofCatalog.isPresent()) {
      return ofCatalog.get();
    }
    if (Functions.isVolatile(name) && call.operandCount() == 0) {
      return planning.callVolatile(call);
    }
    if ("coalesce".equals(name)) {
      return new ChoiceBinder(planning, scope).coalesce(call.getOperandList());
    }
    if (CASTS.contains(name) && call.operandCount() == 1) {
      return planning.convert(binder.bind(call.operand(0)), SqlType.parse(name), Casts::explicit);
    }
    WholeRows rows = new WholeRows(planning, scope);
    if ("row_to_json".equals(name) && call.operandCount() == 1 && rows.isRow(call.operand(0))) {
      return rows.valueOrJson(call.operand(0));
    }
    Function<SqlNode, Expression> argument =
        MAKES_JSON.matcher(name).matches() ? rows::valueOrJson : binder::bind;
    return planning.call(
        name,
        Expressions.map(
            "make_interval".equals(name) ? byPosition(call) : call.getOperandList(), argument));
  }

  /** The arguments of make_interval, with the named ones in their places and zeros between. */
  private List<SqlNode> byPosition(FunctionCall call) {
    List<SqlNode> arguments =
        call.getOperandList().stream()
            .takeWhile(node -> !(node instanceof Alias))
            .collect(Collectors.toList());
    List<SqlNode> named = call.getOperandList().subList(arguments.size(), call.operandCount());
    SqlNode zero = new Constant(Constant.Form.NUMBER, "0", call.getParserPosition());
    while (arguments.size() < INTERVAL_FIELDS.size()) {
      arguments.add(zero);
    }
    for (SqlNode node : named) {
      if (!(node instanceof Alias)) {
        throw planning.error(
            SqlState.SYNTAX_ERROR, "positional argument cannot follow named argument", node);
      }
      String field = ((Alias) node).name().getSimple();
      int position = INTERVAL_FIELDS.indexOf(field);
      if (position < 0 || arguments.set(position, ((Alias) node).operand(0)) != zero) {
        throw planning.error(
            SqlState.UNDEFINED_FUNCTION,
            "make_interval takes each of "
                + String.join(", ", INTERVAL_FIELDS)
                + " once, and so not this \""
                + field
                + "\"",
            node);
      }
    }
    return arguments;
  }

  private Expression grouping(FunctionCall call) {
    if (call.operandCount() == 0 || call.operandCount() >= Integer.SIZE) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "GROUPING must have from 1 to 31 arguments");
    }
    List<Expression> keys = Expressions.map(binder.bindAll(call.getOperandList()), planning::typed);
    return scope
        .ownerOf(Expressions.columnsOf(keys))
        .aggregation("grouping operations")
        .grouping(keys, call.getOperandList());
  }
}
