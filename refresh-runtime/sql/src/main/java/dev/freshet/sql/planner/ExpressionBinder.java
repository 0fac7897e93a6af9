package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.Constants;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Cast;
import dev.freshet.sql.parser.tree.Constant;
import dev.freshet.sql.parser.tree.FunctionCall;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.Subquery;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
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
          if (node instanceof Alias) {
            throw planning.unsupported("a named argument of this function", ((Alias) node).name());
          }
          return node instanceof Subquery
              ? new SubqueryBinder(planning, scope).bind((Subquery) node)
              : new CallBinder(planning, scope).bind((FunctionCall) node);
        });
  }

  List<Expression> bindAll(List<SqlNode> nodes) {
    return Expressions.map(nodes, this::bind);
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
    Expression value =
        Operation.is(operand, Operation.ARRAY) && cast.type().isArray()
            ? array((Operation) operand, cast.type().element())
            : cast.type().kind().isNumber()
                ? new CatalogCalls(planning, this).bindAsOid(operand)
                : bind(operand);
    return planning.at(
        value.type().equals(SqlType.UNKNOWN) ? operand : cast,
        () -> planning.convert(value, cast.type(), Casts::explicit));
  }

  /**
   * The cast of an array that is spelled out applies to each element, so they may be of any types.
   */
  private Expression array(Operation array, SqlType element) {
    return array.operandCount() == 0
        ? Literal.of(SqlType.UNKNOWN, "{}")
        : planning.call(
            Operation.ARRAY,
            Expressions.map(
                array.getOperandList(),
                (SqlNode node) -> cast(new Cast(node, element, node.getParserPosition()))));
  }

  private Expression operation(Operation operation) {

    if (Operation.is(operation, Operation.ROW)) {
      throw planning.unsupported("a row as a value", operation);
    }
    if (RowComparisons.appliesTo(operation)
        || operation.name().matches("is_(not_)?null")
            && new WholeRows(planning, scope).isRow(operation.operand(0))) {
      return new RowComparisons(planning, scope).bind(operation);
    }
    return Operation.is(operation, "case")
        ? new ChoiceBinder(planning, scope).searchedCase(operation.getOperandList())
        : planning.call(operation.name(), new CatalogCalls(planning, this).bindOperands(operation));
  }
}
