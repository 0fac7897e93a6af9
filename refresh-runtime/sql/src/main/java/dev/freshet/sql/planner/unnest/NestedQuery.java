package dev.freshet.sql.planner.unnest;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import dev.freshet.sql.planner.relation.Selection;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A subquery of an expression. Until it is joined in, a placeholder column stands for its value.
 */
public final class NestedQuery {
  /** What the expression asks of the query. {@code x op ALL} is {@code NOT (x opposite ANY)}. */
  enum Form {
    SCALAR,
    EXISTS,
    ANY
  }

  final Form form;
  final Relation relation;
  final List<Expression> outputs;
  final String comparison;
  final List<Expression> operands;

  /** Conditions on the outer row, from a CASE around the query, without which it is not asked. */
  final List<Expression> guards;

  private NestedQuery(
      Form form,
      Relation relation,
      List<Expression> outputs,
      String comparison,
      List<Expression> operands,
      List<Expression> guards) {
    this.guards = List.copyOf(guards);
    this.form = form;
    this.relation = relation;
    this.outputs = List.copyOf(outputs);
    this.comparison = comparison;
    this.operands = List.copyOf(operands);
  }

  public static NestedQuery scalar(Relation relation, Expression output) {
    return new NestedQuery(Form.SCALAR, relation, List.of(output), null, List.of(), List.of());
  }

  public static NestedQuery exists(Relation relation) {
    return new NestedQuery(Form.EXISTS, relation, List.of(), null, List.of(), List.of());
  }

  public static NestedQuery any(
      List<Expression> operands, String comparison, Relation relation, List<Expression> outputs) {
    return new NestedQuery(Form.ANY, relation, outputs, comparison, operands, List.of());
  }

  /** The columns of enclosing queries that the query reads. */
  public Set<ColumnReference> outerColumns() {
    Set<ColumnReference> columns = Expressions.columnsOf(outputs);
    columns.removeAll(relation.columns());
    columns.addAll(relation.freeColumns());
    return columns;
  }

  public NestedQuery mapOperands(UnaryOperator<Expression> rewrite) {
    return new NestedQuery(
        form,
        relation,
        outputs,
        comparison,
        Expressions.map(operands, rewrite),
        Expressions.map(guards, rewrite));
  }

  public NestedQuery guardedBy(List<Expression> conditions) {
    return new NestedQuery(form, relation, outputs, comparison, operands, conditions);
  }

  /** The condition on a row of the query that makes EXISTS or ANY true. */
  Expression match() {
    return form == Form.EXISTS
        ? Conditions.TRUE
        : Conditions.compare(comparison, operands, outputs, Functions::call);
  }

  Relation where(Expression condition) {
    return Selection.of(relation, List.of(condition));
  }
}
