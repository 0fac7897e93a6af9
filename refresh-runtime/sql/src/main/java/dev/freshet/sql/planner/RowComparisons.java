package dev.freshet.sql.planner;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.parser.tree.Subquery;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.unnest.NestedQuery;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** Writes an operation on rows, such as {@code (a, b) < (1, 2)}, in terms of their fields. */
final class RowComparisons {
  private final Planning planning;
  private final Scope scope;

  RowComparisons(Planning planning, Scope scope) {
    this.planning = planning;
    this.scope = scope;
  }

  static boolean appliesTo(Operation operation) {
    return operation.operandCount() > 0 && Operation.is(operation.operand(0), Operation.ROW);
  }

  Expression bind(Operation operation) {
    String name = operation.name();
    List<Expression> row = fields(operation.operand(0));
    if ("is_null".equals(name) || "is_not_null".equals(name)) {
      return Conditions.and(
          Expressions.map(row, (Expression field) -> planning.call(name, List.of(field))));
    }
    if ("overlaps".equals(name)) {
      return overlaps(period(row), period(fields(operation.operand(1))));
    }
    if ("between".equals(name)) {
      return Conditions.and(
          List.of(
              compare(row, ">=", operation.operand(1)), compare(row, "<=", operation.operand(2))));
    }
    String comparison = "in".equals(name) ? "=" : name;
    if (!Conditions.isComparison(comparison) && !"is_distinct_from".equals(name)) {
      throw planning.unsupported("a row as a value", operation.operand(0));
    }
    List<SqlNode> others = operation.getOperandList().subList(1, operation.operandCount());
    return Conditions.or(
        Expressions.map(others, (SqlNode other) -> compare(row, comparison, other)));
  }

  /** The start and the end. If only one is known, it is the start. */
  private List<Expression> period(List<Expression> row) {
    if (row.size() != 2) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR, "wrong number of parameters on a side of OVERLAPS expression");
    }
    List<Expression> ends =
        row.get(1).type().equals(SqlType.INTERVAL)
            ? List.of(row.get(0), planning.call("+", row))
            : row;
    Expression known = Conditions.not(Conditions.or(Expressions.map(ends, Conditions::isNull)));
    return List.of(
        planning.call("least", ends), Conditions.onlyIf(known, planning.call("greatest", ends)));
  }

  private Expression overlaps(List<Expression> first, List<Expression> second) {
    Expression bothEnd =
        planning.call(
            "or",
            planning.call("=", first.get(1), second.get(1)),
            planning.call("<>", first.get(1), second.get(1)));
    return planning.call(
        "case",
        planning.call(">", first.get(0), second.get(0)),
        reachesInto(first, second),
        planning.call("<", first.get(0), second.get(0)),
        reachesInto(second, first),
        planning.call("=", first.get(0), second.get(0)),
        bothEnd);
  }

  private Expression reachesInto(List<Expression> later, List<Expression> earlier) {
    return Conditions.or(
        Expressions.map(later, (Expression end) -> planning.call("<", end, earlier.get(1))));
  }

  private Expression compare(List<Expression> row, String comparison, SqlNode node) {
    List<Expression> other = fields(node);
    if (other.size() != row.size()) {
      throw new FreshetException(
          SqlState.SYNTAX_ERROR, "unequal number of entries in row expressions");
    }
    return Conditions.compare(comparison, row, other, planning::call);
  }

  /** A subquery is bound anew for each of its columns, which is then a scalar subquery. */
  private List<Expression> fields(SqlNode node) {
    WholeRows rows = new WholeRows(planning, scope);
    if (node instanceof SqlIdentifier && rows.isRow(node)) {
      return rows.values(node);
    }
    if (!(node instanceof Subquery) || ((Subquery) node).form() != Subquery.Form.SCALAR) {
      return new ExpressionBinder(planning, scope).bindAll(Operation.fieldsOf(node));
    }
    List<Expression> fields = new ArrayList<>();
    BoundQuery query;
    do {
      query = new QueryBinder(planning).bind(((Subquery) node).query(), scope);
      if (query.outputs.isEmpty()) {
        return fields;
      }
      Expression output = planning.typed(query.outputs.get(fields.size()));
      fields.add(planning.placeholders.add(NestedQuery.scalar(query.relation, output)));
    } while (fields.size() < query.outputs.size());
    return fields;
  }
}
