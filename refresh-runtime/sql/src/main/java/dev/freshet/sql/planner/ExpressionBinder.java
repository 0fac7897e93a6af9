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
import java.util.ArrayList;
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
    if (!Operation.is(operands.get(0), Operation.ROW)) {
      return planning.call(operation.name(), bindAll(operands));
    }
    List<Expression> row = bindAll(Operation.fieldsOf(operands.get(0)));
    String comparison = Operation.is(operation, "in") ? "=" : operation.name();
    checkRowComparison(comparison, operation);
    List<Expression> comparisons = new ArrayList<>();
    for (SqlNode operand : operands.subList(1, operands.size())) {
      List<Expression> other = bindAll(Operation.fieldsOf(operand));
      if (other.size() != row.size()) {
        throw new FreshetException(
            SqlState.SYNTAX_ERROR, "unequal number of entries in row expressions");
      }
      comparisons.add(Conditions.compare(comparison, row, other, planning::call));
    }
    return Conditions.or(comparisons);
  }

  private void checkRowComparison(String comparison, SqlNode place) {
    if (!"=".equals(comparison) && !"<>".equals(comparison)) {
      throw planning.unsupported("an operation on rows other than =, <> and IN", place);
    }
  }

  private Expression function(FunctionCall call) {
    if (call.window().isPresent()) {
      throw planning.unsupported("a window function", call);
    }
    if (AggregateBinder.isAggregate(call.name())) {
      return new AggregateBinder(planning, scope, call).bind();
    }
    if (call.isDistinct() || call.filter().isPresent()) {
      throw new FreshetException(
          SqlState.WRONG_OBJECT_TYPE,
          (call.isDistinct() ? "DISTINCT" : "FILTER")
              + " specified, but "
              + call.name()
              + " is not an aggregate function");
    }
    return planning.call(call.name(), bindAll(call.getOperandList()));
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
    if (operands.size() > 1) {
      checkRowComparison(node.comparison(), node);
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
