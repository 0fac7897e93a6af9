package dev.freshet.sql.planner;

import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Literal;
import dev.freshet.sql.parser.statement.Assignment;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.planner.unnest.NestedQuery;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** Binds the SET of an UPDATE, or of ON CONFLICT DO UPDATE. */
final class AssignmentBinder {
  private final Planning planning;
  private final TargetTable table;
  private final Scope scope;
  private final ExpressionBinder binder;

  AssignmentBinder(Planning planning, TargetTable table, Scope scope) {
    this.planning = planning;
    this.table = table;
    this.scope = scope;
    binder = new ExpressionBinder(planning, scope);
  }

  /** The whole row after the assignments. */
  List<Expression> bind(List<Assignment> assignments, List<ColumnReference> oldRow) {
    List<Name> columns = new ArrayList<>();
    assignments.forEach(assignment -> columns.addAll(assignment.columns()));
    Iterator<Integer> targets =
        table
            .positions(columns, SqlState.SYNTAX_ERROR, "multiple assignments to same column \"%s\"")
            .iterator();
    List<Expression> row = new ArrayList<>(oldRow);
    for (Assignment assignment : assignments) {
      List<Map.Entry<SqlNode, Expression>> values =
          assignment.query().map(this::columnsOf).orElseGet(() -> valuesOf(assignment));
      if (values.size() != assignment.columns().size()) {
        throw assignment
            .columns()
            .get(0)
            .error(SqlState.SYNTAX_ERROR, "number of columns does not match number of values");
      }
      for (Map.Entry<SqlNode, Expression> value : values) {
        int column = targets.next();
        Expression bound =
            TargetTable.isDefault(value.getKey())
                ? binder.bind(table.defaultOf(column))
                : value.getValue();
        row.set(column, planning.at(value.getKey(), () -> table.assign(bound, column)));
      }
    }
    return row;
  }

  /** Each value, by its place. */
  private List<Map.Entry<SqlNode, Expression>> valuesOf(Assignment assignment) {
    List<Map.Entry<SqlNode, Expression>> values = new ArrayList<>();
    for (SqlNode node : assignment.values()) {
      if (TargetTable.isDefault(node)) {
        values.add(Map.entry(node, Literal.ofNull(SqlType.UNKNOWN)));
      } else {
        SelectList list = new SelectList(planning);
        list.addItem(node, scope);
        list.values.forEach(value -> values.add(Map.entry(node, value)));
      }
    }
    return values;
  }

  /** A scalar subquery for each column. No two may share a relation, so each is bound anew. */
  private List<Map.Entry<SqlNode, Expression>> columnsOf(SqlNode query) {
    List<Map.Entry<SqlNode, Expression>> values = new ArrayList<>();
    BoundQuery bound;
    do {
      bound = new QueryBinder(planning).bind(query, scope);
      Expression output = planning.typed(bound.outputs.get(values.size()));
      values.add(
          Map.entry(query, planning.placeholders.add(NestedQuery.scalar(bound.relation, output))));
    } while (values.size() < bound.outputs.size());
    return values;
  }
}
