package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.unnest.Block;
import dev.freshet.sql.planner.unnest.NestedQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** The keys and aggregates of one SELECT, gathered while its clauses are bound. */
final class Aggregation {
  private final Planning planning;
  private final FromItem from;
  private final Map<Expression, ColumnReference> keys = new LinkedHashMap<>();

  /** Keys and arguments that must be computed first. Equal ones share a column. */
  private final Map<Expression, ColumnReference> computed = new LinkedHashMap<>();

  private final Map<Measure, ColumnReference> measures = new LinkedHashMap<>();

  /** The column that will hold the value of each call of GROUPING, by its arguments. */
  private final Map<List<Expression>, ColumnReference> groupingCalls = new LinkedHashMap<>();

  private final Map<Expression, SqlNode> groupingArguments = new LinkedHashMap<>();

  /** Values that an aggregate takes once for a group, such as a percentile's fraction. */
  private final List<Expression> directArguments = new ArrayList<>();

  /** Each subquery over the groups, by its placeholder over the rows, so that it is joined once. */
  private final Map<Expression, Expression> regrouped = new HashMap<>();

  private GroupingSets sets = new GroupingSets(List.of(Set.of()));

  Aggregation(Planning planning, FromItem from) {
    this.planning = planning;
    this.from = from;
  }

  boolean hasAggregates() {
    return !measures.isEmpty() || !groupingCalls.isEmpty();
  }

  /** The column that will hold an aggregate's value. */
  ColumnReference measure(AggregateTerm term) {
    Map<ColumnReference, SortOrder> order = new LinkedHashMap<>();
    term.order.forEach((value, direction) -> order.putIfAbsent(columnFor(value), direction));
    if (order.isEmpty() && term.followsInputOrder()) {
      order.putAll(from.aggregationOrder());
    }
    directArguments.addAll(term.directArguments());
    Measure measure =
        new Measure(
            term.function,
            term.quantifier,
            Expressions.map(term.arguments, this::columnFor),
            order);
    return measures.computeIfAbsent(measure, added -> planning.ids.fresh(added.type()));
  }

  /** The column that will hold the value of a call of GROUPING. */
  ColumnReference grouping(List<Expression> arguments, List<SqlNode> places) {
    for (int i = 0; i < arguments.size(); i++) {
      groupingArguments.putIfAbsent(arguments.get(i), places.get(i));
    }
    return groupingCalls.computeIfAbsent(arguments, added -> planning.ids.fresh(SqlType.INTEGER));
  }

  ColumnReference addKey(Expression key, SqlNode place) {
    Set<ColumnReference> read = Expressions.columnsOf(key);
    if (!Collections.disjoint(read, measures.values())
        || !Collections.disjoint(read, groupingCalls.values())) {
      throw planning.error(
          SqlState.GROUPING_ERROR, "aggregate functions are not allowed in GROUP BY", place);
    }
    return keys.computeIfAbsent(key, this::columnFor);
  }

  Set<Expression> keys() {
    return keys.keySet();
  }

  /** Takes the sets of the keys that have been added. */
  void groupBy(GroupingSets groupingSets) {
    sets = groupingSets;
    groupingArguments.forEach(
        (argument, place) -> {
          if (!keys.containsKey(argument)) {
            throw planning.error(
                SqlState.GROUPING_ERROR,
                "arguments to GROUPING must be grouping expressions of the associated query level",
                place);
          }
        });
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
    if (!regrouped.containsKey(expression)) {
      regrouped.put(
          expression, planning.placeholders.add(subquery.get().mapOperands(this::overGroups)));
    }
    return regrouped.get(expression);
  }

  /** A column whose table's primary key is grouped by is as good as a key, and becomes one. */
  private void require(ColumnReference column, String complaint) {
    if (keys.containsKey(column) || !from.relation.columns().contains(column)) {
      return;
    }
    Map.Entry<Field, SqlNode> origin = planning.originOf(column);
    Field field = origin.getKey();
    if (field.key.isEmpty() || !sets.allHave(field.key)) {
      throw planning.error(
          SqlState.GROUPING_ERROR, String.format(complaint, field), origin.getValue());
    }
    keys.put(column, column);
  }

  Relation group(Block rows) {
    directArguments.forEach(this::overGroups);
    rows.define(inverse(computed));
    Map<ColumnReference, List<ColumnReference>> calls = new LinkedHashMap<>();
    groupingCalls.forEach(
        (arguments, column) ->
            calls.put(column, Expressions.map(arguments, (Expression key) -> keys.get(key))));
    return sets.apply(
        new Grouping(rows.relation(), keys.values(), inverse(measures)), calls, planning.ids);
  }

  private static <T> Map<ColumnReference, T> inverse(Map<T, ColumnReference> columns) {
    Map<ColumnReference, T> inverse = new LinkedHashMap<>();
    columns.forEach((value, column) -> inverse.put(column, value));
    return inverse;
  }
}
