package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.Cast;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.Subquery;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.unnest.NestedQuery;
import java.util.List;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Binds scalar expressions. An aggregate or a subquery becomes a column that stands for it. */
final class ExpressionBinder {
  private final Planning planning;
  private final Scope scope;

  ExpressionBinder(Planning planning, Scope scope) {
    this.planning = planning;
    this.scope = scope;
  }

  Expression bind(SqlNode node) {
    return planning.at(
        node,
        () -> {
          if (node instanceof Constant) {
            return constant((Constant) node);
          }
          if (node instanceof SqlIdentifier) {
            return column((SqlIdentifier) node);
          }
          if (node instanceof SqlDynamicParam) {
            return planning.parameters.valueOf(((SqlDynamicParam) node).getIndex());
          }
          if (node instanceof Cast) {
            return cast((Cast) node);
          }
          if (node instanceof Operation) {
            return operation((Operation) node);
          }
          return node instanceof Subquery
              ? subquery((Subquery) node)
              : function((FunctionCall) node);
        });
  }

  List<Expression> bindAll(List<SqlNode> nodes) {
    return Expressions.map(nodes, this::bind);
  }

  /** No column has a default but null. */
  Expression bindOrDefault(SqlNode node) {
    return node instanceof Constant && ((Constant) node).form() == Constant.Form.DEFAULT
        ? Literal.ofNull(SqlType.UNKNOWN)
        : bind(node);
  }

  Expression condition(SqlNode node, String clause) {
    Expression value = bind(node);
    if (!value.type().equals(SqlType.BOOLEAN) && !value.type().equals(SqlType.UNKNOWN)) {
      throw planning.error(
          SqlState.DATATYPE_MISMATCH,
          "argument of "
              + clause
              + " must be type boolean, not type "
              + value.type().kind().sqlName(),
          node);
    }
    return planning.at(node, () -> planning.convert(value, SqlType.BOOLEAN, Casts::implicit));
  }

  private static Expression constant(Constant constant) {
    switch (constant.form()) {
      case NUMBER:
        return Constants.number(constant.text());
      case STRING:
        return Literal.of(SqlType.UNKNOWN, constant.text());
      case BOOLEAN:
        return "true".equals(constant.text()) ? Conditions.TRUE : Conditions.FALSE;
      case NULL:
        return Literal.ofNull(SqlType.UNKNOWN);
      default:
        throw new FreshetException(SqlState.SYNTAX_ERROR, "DEFAULT is not allowed in this context");
    }
  }

  private Expression column(SqlIdentifier identifier) {
    if (identifier.isStar()) {
      throw planning.unsupported("a whole row as a value", identifier);
    }
    return planning.read(scope.field(identifier.names), identifier);
  }

  private Expression cast(Cast cast) {
    SqlNode operand = cast.operand(0);
    Expression value = bind(operand);
    return planning.at(
        value.type().equals(SqlType.UNKNOWN) ? operand : cast,
        () -> planning.convert(value, cast.type(), Casts::explicit));
  }

  private Expression operation(Operation operation) {
    List<SqlNode> operands = operation.getOperandList();
    if (Operation.is(operation, Operation.ROW)) {
      throw planning.unsupported("a row as a value", operation);
    }
    return RowComparisons.appliesTo(operation)
        ? new RowComparisons(planning, scope).bind(operation)
        : planning.call(operation.name(), bindAll(operands));
  }

  private Expression function(FunctionCall call) {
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
    return "grouping".equals(call.name())
        ? grouping(call)
        : planning.call(call.name(), bindAll(call.getOperandList()));
  }

  private Expression grouping(FunctionCall call) {
    if (call.operandCount() == 0 || call.operandCount() >= Integer.SIZE) {
      throw new FreshetException(
          SqlState.LIMIT_EXCEEDED, "GROUPING must have from 1 to 31 arguments");
    }
    List<Expression> keys = Expressions.map(bindAll(call.getOperandList()), planning::typed);
    return scope
        .ownerOf(Expressions.columnsOf(keys))
        .aggregation("grouping operations")
        .grouping(keys, call.getOperandList());
  }

  private Expression subquery(Subquery node) {
    BoundQuery query = new QueryBinder(planning).bind(node.query(), scope);
    List<Expression> outputs = Expressions.map(query.outputs, planning::typed);
    if (node.form() == Subquery.Form.EXISTS) {
      return planning.placeholders.add(NestedQuery.exists(query.relation));
    }
    if (node.form() == Subquery.Form.SCALAR) {
      if (outputs.size() != 1) {
        throw new FreshetException(SqlState.SYNTAX_ERROR, "subquery must return only one column");
      }
      planning.subqueryNames.put(node, query.names.get(0));
      return planning.placeholders.add(NestedQuery.scalar(query.relation, outputs.get(0)));
    }
    List<Expression> operands = bindAll(node.getOperandList());
    if (operands.size() != outputs.size()) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR,
          "subquery has too " + (operands.size() < outputs.size() ? "many" : "few") + " columns");
    }

    // Comparing them here reports a mismatch at its place, and types any parameter.
    Conditions.compare(node.comparison(), operands, outputs, planning::call);
    return node.form() == Subquery.Form.ANY
        ? planning.placeholders.add(
            NestedQuery.any(operands, node.comparison(), query.relation, outputs))
        : Conditions.not(
            planning.placeholders.add(
                NestedQuery.any(
                    operands, Conditions.opposite(node.comparison()), query.relation, outputs)));
  }
}
