package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.key.SortOrder;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.parser.tree.Alias;
import dev.freshet.sql.parser.tree.Operation;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.unnest.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;

/** Binds a SELECT, clause by clause, in the order in which they take effect. */
final class SelectBinder {
  private final Planning planning;
  private final Scope outer;
  private final FromItem from;
  private final Tail tail;
  private final Aggregation aggregation;
  private final Scope scope;
  private final ExpressionBinder binder;
  private final SelectList outputs;
  private final List<Expression> sortValues = new ArrayList<>();
  private Map<ColumnReference, SortOrder> inheritedOrder;
  private Block block;

  private SelectBinder(Planning planning, Scope outer, FromItem from, Tail tail) {
    this.planning = planning;
    this.outer = outer;
    this.from = from;
    this.tail = tail;
    aggregation = new Aggregation(planning, from);
    scope = outer.inner(from, "SELECT").withAggregates(aggregation);
    binder = new ExpressionBinder(planning, scope);
    outputs = new SelectList(planning);
    inheritedOrder = from.order;
    block = planning.block(from.relation);
  }

  static BoundQuery select(Planning planning, SqlSelect select, Scope outer, Tail tail) {
    return new SelectBinder(
            planning, outer, new FromBinder(planning, outer).bind(select.getFrom()), tail)
        .bind(select);
  }

  /** Orders and cuts the rows of a query that is not a SELECT. */
  static BoundQuery order(Planning planning, BoundQuery rows, Scope outer, Tail tail) {
    FromItem from = FromItem.of(rows, planning);
    SelectBinder binder = new SelectBinder(planning, outer, from, tail);
    from.fields.forEach(field -> binder.outputs.add(field.name, field.column));
    binder.bindSortValues(new ExpressionBinder(planning, outer.inner(from, "ORDER BY")));
    return binder.finish();
  }

  private BoundQuery bind(SqlSelect select) {
    select.getSelectList().forEach(this::addOutput);
    if (!select.getWindowList().isEmpty()) {
      throw planning.unsupported("WINDOW", select.getWindowList());
    }
    if (select.getWhere() != null) {
      block.filter(
          new ExpressionBinder(planning, outer.inner(from, "WHERE"))
              .condition(select.getWhere(), "WHERE"));
    }
    Expression having =
        select.getHaving() == null
            ? Conditions.TRUE
            : binder.condition(select.getHaving(), "HAVING");
    bindSortValues(binder);
    if (select.getGroup() != null) {
      select.getGroup().forEach(this::addGroupKeys);
    }
    if (select.getGroup() != null || select.getHaving() != null || aggregation.hasAggregates()) {
      group(having);
    }
    if (select.isDistinct()) {
      removeDuplicates();
    }
    return finish();
  }

  private void addOutput(SqlNode item) {
    if (item instanceof SqlIdentifier && ((SqlIdentifier) item).isStar()) {
      List<String> names = ((SqlIdentifier) item).names;
      for (Field field :
          planning.at(item, () -> scope.expand(names.subList(0, names.size() - 1)))) {
        outputs.add(field.name, planning.read(field, item));
      }
    } else {
      Expression value = binder.bind(item instanceof Alias ? ((Alias) item).operand(0) : item);
      outputs.add(OutputNames.of(item, planning), value);
    }
  }

  /** In ORDER BY, a bare name means an output before it means a column. */
  private void bindSortValues(ExpressionBinder orderBinder) {
    for (SqlNode item : tail.order) {
      SqlNode value = Tail.valueOf(item);
      sortValues.add(
          outputs.find(value, "ORDER BY").orElseGet(() -> planning.typed(orderBinder.bind(value))));
    }
  }

  /** In GROUP BY, a bare name means a column before it means an output. */
  private void addGroupKeys(SqlNode item) {
    if (item instanceof SqlBasicCall) {
      throw planning.unsupported(item.getKind().toString().replace('_', ' '), item);
    }
    for (SqlNode node :
        item instanceof SqlNodeList ? (SqlNodeList) item : Operation.fieldsOf(item)) {
      boolean isColumn =
          SelectList.bareName(node)
              .filter(name -> !FromItem.named(name, from.fields).isEmpty())
              .isPresent();
      Optional<Expression> output = isColumn ? Optional.empty() : outputs.find(node, "GROUP BY");
      Expression key =
          output.orElseGet(
              () -> new ExpressionBinder(planning, outer.inner(from, "GROUP BY")).bind(node));
      aggregation.addKey(planning.typed(key), node);
    }
  }

  private void group(Expression having) {
    outputs.values.replaceAll(aggregation::overGroups);
    sortValues.replaceAll(aggregation::overGroups);
    Expression condition = aggregation.overGroups(having);
    block = planning.block(aggregation.group(block));
    block.filter(condition);
    inheritedOrder = Map.of();
  }

  private void removeDuplicates() {
    outputs.values.replaceAll(planning::typed);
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

  /** Outputs that are not sorted by are computed last, and so only for the rows that are kept. */
  private BoundQuery finish() {
    List<ColumnReference> sortColumns = block.columns(sortValues);
    Map<ColumnReference, SortOrder> order =
        new LinkedHashMap<>(tail.order.isEmpty() ? inheritedOrder : Map.of());
    for (int i = 0; i < sortColumns.size(); i++) {
      order.putIfAbsent(sortColumns.get(i), Tail.directionOf(tail.order.get(i)));
      Collections.replaceAll(outputs.values, sortValues.get(i), sortColumns.get(i));
    }
    Block kept = planning.block(tail.cut(block.relation(), order, planning, outer));
    outputs.values.replaceAll(kept::resolve);
    return new BoundQuery(kept.relation(), outputs.names, outputs.values, order);
  }
}
