package dev.freshet.sql.planner.unnest;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The subqueries of one statement, by the columns that stand for them. */
public final class Placeholders {
  final ColumnIds ids;
  private final Map<ColumnReference, NestedQuery> queries = new HashMap<>();

  public Placeholders(ColumnIds ids) {
    this.ids = ids;
  }

  public ColumnReference add(NestedQuery query) {
    ColumnReference placeholder =
        ids.fresh(
            query.form == NestedQuery.Form.SCALAR ? query.outputs.get(0).type() : SqlType.BOOLEAN);
    queries.put(placeholder, query);
    return placeholder;
  }

  /** Leaves a subquery only those of its guards that are among these. */
  public void retainGuards(ColumnReference placeholder, List<Expression> guards) {
    NestedQuery query = queries.get(placeholder);
    queries.put(
        placeholder,
        query.guardedBy(
            query.guards.stream().filter(guards::contains).collect(Collectors.toList())));
  }

  public Optional<NestedQuery> find(Expression expression) {
    return expression instanceof ColumnReference
        ? Optional.ofNullable(queries.get(expression))
        : Optional.empty();
  }

  /** The columns that an expression reads, itself or in its subqueries. */
  public Set<ColumnReference> columnsReadBy(Expression expression) {
    Set<ColumnReference> columns = new HashSet<>();
    for (ColumnReference column : Expressions.columnsOf(expression)) {
      NestedQuery query = queries.get(column);
      if (query == null) {
        columns.add(column);
      } else {
        columns.addAll(query.outerColumns());
        query.operands.forEach(operand -> columns.addAll(columnsReadBy(operand)));
      }
    }
    return columns;
  }

  public boolean occurIn(Expression expression) {
    return Expressions.columnsOf(expression).stream().anyMatch(queries::containsKey);
  }
}
