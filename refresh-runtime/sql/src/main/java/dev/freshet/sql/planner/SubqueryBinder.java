package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Casts;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.sql.parser.tree.Subquery;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.unnest.Block;
import dev.freshet.sql.planner.unnest.NestedQuery;
import java.util.List;
import java.util.Map;

/** Binds a subquery of an expression, and gives the column that stands for it. */
final class SubqueryBinder {
  private final Planning planning;
  private final Scope scope;

  SubqueryBinder(Planning planning, Scope scope) {
    this.planning = planning;
    this.scope = scope;
  }

  Expression bind(Subquery node) {
    int volatileBefore = planning.volatileCalls();
    BoundQuery query = new QueryBinder(planning).bind(node.query(), scope);
    boolean repeatable = planning.volatileCalls() == volatileBefore;
    List<Expression> operands =
        new ExpressionBinder(planning, scope).bindAll(node.getOperandList());
    NestedQuery nested = nested(node, query, operands);
    Expression value =
        scope
            .sameSubqueries()
            .filter(same -> repeatable)
            .map(same -> same.add(planning.placeholders, node, operands, nested, scope.guards))
            .orElseGet(() -> planning.placeholders.add(nested.guardedBy(scope.guards)));
    return node.form() == Subquery.Form.ALL ? Conditions.not(value) : value;
  }

  private NestedQuery nested(Subquery node, BoundQuery query, List<Expression> operands) {
    List<Expression> outputs = Expressions.map(query.outputs, planning::typed);
    switch (node.form()) {
      case EXISTS:
        return NestedQuery.exists(query.relation);
      case SCALAR:
        planning.subqueryNames.put(node, query.names.get(0));
        return NestedQuery.scalar(query.relation, only(outputs));
      case ARRAY:
        return array(query, only(outputs));
      default:
        return quantified(node, operands, query.relation, outputs);
    }
  }

  private static Expression only(List<Expression> outputs) {
    if (outputs.size() != 1) {
      throw new FreshetException(SqlState.SYNTAX_ERROR, "subquery must return only one column");
    }
    return outputs.get(0);
  }

  private NestedQuery array(BoundQuery query, Expression element) {
    Block block = planning.block(query.relation);
    Measure measure =
        new Measure(
            AggregateFunction.ARRAY_AGG,
            AggregateCall.Quantifier.ALL,
            block.columns(List.of(element, Conditions.TRUE)),
            BoundQuery.thenBy(query.order, query.ordinals));
    ColumnReference array = planning.ids.fresh(measure.type());
    Expression empty = Casts.implicit(Literal.of(SqlType.UNKNOWN, "{}"), array.type());
    return NestedQuery.scalar(
        new Grouping(block.relation(), List.of(), Map.of(array, measure)),
        planning.call("coalesce", array, empty));
  }

  /** For ALL, the opposite. */
  private NestedQuery quantified(
      Subquery node, List<Expression> operands, Relation rows, List<Expression> outputs) {
    if (operands.size() != outputs.size()) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR,
          "subquery has too " + (operands.size() < outputs.size() ? "many" : "few") + " columns");
    }
    // Comparing them here reports a mismatch at its place, and types any parameter.
    Conditions.compare(node.comparison(), operands, outputs, planning::call);
    String comparison =
        node.form() == Subquery.Form.ANY
            ? node.comparison()
            : Conditions.opposite(node.comparison());
    return NestedQuery.any(operands, comparison, rows, outputs);
  }
}
