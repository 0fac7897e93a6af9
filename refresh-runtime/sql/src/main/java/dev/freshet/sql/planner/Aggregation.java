package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.AggregateCall;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.unnest.Block;
import dev.freshet.sql.planner.unnest.NestedQuery;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** The keys and aggregates of one SELECT, gathered while its clauses are bound. */
final class Aggregation {
  private final Planning planning;
  private final FromItem from;
  private final Map<Expression, ColumnReference> keys = new LinkedHashMap<>();

  /** Keys and arguments that must be computed first. Equal ones share a column. */
  private final Map<Expression, ColumnReference> computed = new LinkedHashMap<>();

  private final Map<Measure, ColumnReference> measures = new LinkedHashMap<>();

  Aggregation(Planning planning, FromItem from) {
    this.planning = planning;
    this.from = from;
  }

  boolean hasAggregates() {
    return !measures.isEmpty();
  }

  /** The column that will hold an aggregate's value. */
  ColumnReference measure(
      AggregateFunction function, AggregateCall.Quantifier quantifier, List<Expression> arguments) {
    Measure measure =
        new Measure(function, quantifier, Expressions.map(arguments, this::columnFor));
    return measures.computeIfAbsent(measure, added -> planning.ids.fresh(added.type()));
  }

  void addKey(Expression key, SqlNode place) {
    if (!Collections.disjoint(Expressions.columnsOf(key), measures.values())) {
      throw planning.error(
          SqlState.GROUPING_ERROR, "aggregate functions are not allowed in GROUP BY", place);
    }
    keys.put(key, columnFor(key));
  }

  private ColumnReference columnFor(Expression value) {
    return from.relation.columns().contains(value)
        ? (ColumnReference) value
        : computed.computeIfAbsent(value, added -> planning.ids.fresh(added.type()));
  }

  /** The expression in terms of keys and aggregates. All keys must have been added. */
  Expression overGroups(Expression expression) {
    if (expression instanceof Literal) {
      return expression;
    }
    if (keys.containsKey(expression)) {
      return keys.get(expression);
    }
    if (expression instanceof Call) {
      Call call = (Call) expression;
      return new Call(
          call.name(), Expressions.map(call.arguments(), this::overGroups), call.type());
    }
    Optional<NestedQuery> subquery = planning.placeholders.find(expression);
    if (subquery.isEmpty()) {
      require(
          (ColumnReference) expression,
          "column \"%s\" must appear in the GROUP BY clause or be used in an aggregate function");
      return expression;
    }
    subquery
        .get()
        .outerColumns()
        .forEach(
            column -> require(column, "subquery uses ungrouped column \"%s\" from outer query"));
    return planning.placeholders.add(subquery.get().mapOperands(this::overGroups));
  }

  /** A column whose table's primary key is grouped by is as good as a key, and becomes one. */
  private void require(ColumnReference column, String complaint) {
    if (keys.containsKey(column) || !from.relation.columns().contains(column)) {
      return;
    }
    Map.Entry<Field, SqlNode> origin = planning.originOf(column);
    Field field = origin.getKey();
    if (field.key.isEmpty() || !keys.keySet().containsAll(field.key)) {
      throw planning.error(
          SqlState.GROUPING_ERROR, String.format(complaint, field), origin.getValue());
    }
    keys.put(column, column);
  }

  Relation group(Block rows) {
    rows.define(inverse(computed));
    return new Grouping(rows.relation(), keys.values(), inverse(measures));
  }

  private static <T> Map<ColumnReference, T> inverse(Map<T, ColumnReference> columns) {
    Map<ColumnReference, T> inverse = new LinkedHashMap<>();
    columns.forEach((value, column) -> inverse.put(column, value));
    return inverse;
  }
}
