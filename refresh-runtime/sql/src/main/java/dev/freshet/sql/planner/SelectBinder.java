package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Sort;
import dev.freshet.sql.parser.tree.Select;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.Ordering;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;

/** Binds a SELECT, clause by clause, in the order in which they take effect. */
final class SelectBinder {
  private final Planning planning;
  private final Scope outer;
  private final FromItem from;
  private final Tail tail;
  private final Aggregation aggregation;
  private final Windows windows;
  private final SetCalls sets;
  private final Scope scope;
  private final ExpressionBinder binder;
  private final SelectList outputs;
  private final List<Expression> sortValues = new ArrayList<>();
  private final List<Expression> distinctValues = new ArrayList<>();
  private Map<ColumnReference, SortOrder> inheritedOrder;
  private final List<ColumnReference> ordinals;
  private Block block;

  private SelectBinder(Planning planning, Scope outer, FromItem from, Tail tail) {
    this.planning = planning;
    this.outer = outer;
    this.from = from;
    this.tail = tail;
    aggregation = new Aggregation(planning, from);
    windows = new Windows(planning);
    sets = new SetCalls(planning);
    ordinals = new ArrayList<>(from.ordinals);
    scope = outer.selectList(from, Clause.selectList(aggregation, windows, sets));
    binder = new ExpressionBinder(planning, scope);
    outputs = new SelectList(planning);
    inheritedOrder = from.order;
    block = planning.block(from.relation);
  }

  static BoundQuery select(Planning planning, Select select, Scope outer, Tail tail) {
    return planning.hints.within(
        select.hints(),
        () ->
            new SelectBinder(
                    planning,
                    outer,
                    new FromBinder(planning, outer).bind(select.from().orElse(null)),
                    tail)
                .bind(select));
  }

  /** Orders and cuts the rows of a query that is not a SELECT. */
  static BoundQuery order(Planning planning, BoundQuery rows, Scope outer, Tail tail) {
    FromItem from = FromItem.of(rows, planning);
    SelectBinder binder = new SelectBinder(planning, outer, from, tail);
    from.fields.forEach(field -> binder.outputs.add(field.name, field.column));
    binder.bindSortValues(new ExpressionBinder(planning, outer.inner(from, "ORDER BY")));
    return binder.finish();
  }

  private BoundQuery bind(Select select) {
    select.windows().forEach(windows::define);
    select.getOperandList().forEach(item -> outputs.addItem(item, scope));
    select
        .where()
        .ifPresent(
            where ->
                block.filter(
                    new ExpressionBinder(planning, outer.inner(from, "WHERE"))
                        .condition(where, "WHERE")));
    Optional<Expression> having =
        select
            .having()
            .map(
                node ->
                    new ExpressionBinder(planning, scope.in(scope.clause().overGroups("HAVING")))
                        .condition(node, "HAVING"));
    bindSortValues(binder);
    select
        .distinctOn()
        .forEach(node -> distinctValues.add(outputOrValue(node, "DISTINCT ON", binder)));
    windows.checkDefinitions(scope);
    aggregation.groupBy(new GroupByBinder(this::addGroupKey).bind(select));
    if (!select.groupBy().isEmpty() || having.isPresent() || aggregation.hasAggregates()) {
      group(having.orElse(Conditions.TRUE));
    }
    windows.compute(block, inheritedOrder);
    // As in PostgreSQL, a sorted DISTINCT ON comes before functions that it does not read.
    if (distinctValues.isEmpty()
        || sortValues.isEmpty()
        || sets.occurIn(sortValues)
        || sets.occurIn(distinctValues)) {
      ordinals.addAll(sets.expand(block, values()));
    }
    if (!distinctValues.isEmpty()) {
      keepFirstOfEach(select.distinctOn());
      ordinals.addAll(sets.expand(block, outputs.values));
    } else if (select.isDistinct()) {
      removeDuplicates();
    }
    return finish();
  }

  private List<Expression> values() {
    return Stream.of(outputs.values, sortValues, distinctValues)
        .flatMap(List::stream)
        .collect(Collectors.toList());
  }

  private void bindSortValues(ExpressionBinder orderBinder) {
    tail.order.forEach(
        item -> sortValues.add(outputOrValue(Tail.valueOf(item), "ORDER BY", orderBinder)));
  }

  /** Here, a bare name means an output before it means a column. */
  private Expression outputOrValue(SqlNode node, String clause, ExpressionBinder valueBinder) {
    return planning.at(
        node,
        () -> planning.key(outputs.find(node, clause).orElseGet(() -> valueBinder.bind(node))));
  }

  /** In GROUP BY, a bare name means a column before it means an output. */
  private ColumnReference addGroupKey(SqlNode node) {
    ExpressionBinder keyBinder = new ExpressionBinder(planning, scope.in(Clause.groupBy(sets)));
    boolean isColumn =
        SelectList.bareName(node)
            .filter(name -> !FromItem.named(name, from.fields).isEmpty())
            .isPresent();
    Expression key =
        isColumn
            ? planning.at(node, () -> planning.key(keyBinder.bind(node)))
            : outputOrValue(node, "GROUP BY", keyBinder);
    if (windows.occurIn(key)) {
      throw planning.error(
          SqlState.WINDOWING_ERROR, "window functions are not allowed in GROUP BY", node);
    }
    return aggregation.addKey(key, node);
  }

  private void group(Expression having) {
    ordinals.clear();
    sets.expand(block, aggregation.keys());
    outputs.values.replaceAll(aggregation::overGroups);
    sortValues.replaceAll(aggregation::overGroups);
    distinctValues.replaceAll(aggregation::overGroups);
    windows.replaceAll(aggregation::overGroups);
    sets.replaceArguments(values(), aggregation::overGroups);
    Expression condition = aggregation.overGroups(having);
    block = planning.block(aggregation.group(block));
    block.filter(condition);
    inheritedOrder = Map.of();
  }

  private void removeDuplicates() {
    ordinals.clear();
    outputs.values.replaceAll(planning::key);
    List<ColumnReference> columns = block.columns(outputs.values);
    for (int i = 0; i < sortValues.size(); i++) {
      int output = outputs.values.indexOf(sortValues.get(i));
      if (output < 0) {
        throw planning.error(
            SqlState.INVALID_COLUMN_REFERENCE,
            "for SELECT DISTINCT, ORDER BY expressions must appear in select list",
            Tail.valueOf(tail.order.get(i)));
      }
      sortValues.set(i, columns.get(output));
    }
    Collections.copy(outputs.values, columns);
    block = planning.block(new Grouping(block.relation(), columns, Map.of()));
    inheritedOrder = Map.of();
  }

  /** DISTINCT ON. The order must start with its values, so the rest of the order is within them. */
  private void keepFirstOfEach(List<SqlNode> places) {
    List<Expression> order = List.copyOf(new LinkedHashSet<>(sortValues));
    List<Expression> leading =
        order.stream().takeWhile(distinctValues::contains).collect(Collectors.toList());
    for (int i = 0; i < distinctValues.size() && leading.size() < order.size(); i++) {
      if (!leading.contains(distinctValues.get(i))) {
        throw planning.error(
            SqlState.INVALID_COLUMN_REFERENCE,
            "SELECT DISTINCT ON expressions must match initial ORDER BY expressions",
            places.get(i));
      }
    }
    List<ColumnReference> keys = asColumns(List.copyOf(new LinkedHashSet<>(distinctValues)));
    Map<ColumnReference, SortOrder> within = order();
    within.keySet().removeAll(keys);
    block.narrow(Ordering.top(block.relation(), keys, within, Sort.Ranking.ROW_NUMBER, 1));
  }

  /** Computes some values, and has the outputs and the order that are equal to them use that. */
  private List<ColumnReference> asColumns(List<Expression> values) {
    List<ColumnReference> columns = block.columns(values);
    for (int i = 0; i < columns.size(); i++) {
      Collections.replaceAll(outputs.values, values.get(i), columns.get(i));
      Collections.replaceAll(sortValues, values.get(i), columns.get(i));
    }
    return columns;
  }

  private Map<ColumnReference, SortOrder> order() {
    List<ColumnReference> sortColumns = asColumns(List.copyOf(sortValues));
    Map<ColumnReference, SortOrder> order =
        new LinkedHashMap<>(tail.order.isEmpty() ? inheritedOrder : Map.of());
    for (int i = 0; i < sortColumns.size(); i++) {
      order.putIfAbsent(sortColumns.get(i), Tail.directionOf(tail.order.get(i)));
    }
    boolean isOrdered = !order.isEmpty() || from == FromItem.NONE;
    return isOrdered && !tail.keepsTies() ? BoundQuery.thenBy(order, ordinals) : order;
  }

  /** Outputs that are not sorted by are computed last, and so only for the rows that are kept. */
  private BoundQuery finish() {
    Map<ColumnReference, SortOrder> order = order();
    Relation kept = tail.cut(block.relation(), order, planning, outer);
    if (kept != block.relation()) {
      block.narrow(kept);
    }
    outputs.values.replaceAll(block::resolve);
    return new BoundQuery(block.relation(), outputs.names, outputs.values, order, ordinals);
  }
}
