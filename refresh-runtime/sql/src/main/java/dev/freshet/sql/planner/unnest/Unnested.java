package dev.freshet.sql.planner.unnest;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A subquery's rows for all values of the outer columns, each row with the values it is for. */
final class Unnested {
  final Relation relation;

  /** For each outer column, the column of the relation that stands for it. */
  final Map<ColumnReference, ColumnReference> standIns;

  Unnested(Relation relation, Map<ColumnReference, ColumnReference> standIns) {
    this.relation = relation;
    this.standIns = standIns;
  }

  Unnested with(Relation above) {
    return new Unnested(above, standIns);
  }

  Expression localize(Expression expression) {
    return Expressions.substitute(expression, standIns);
  }

  /** The conditions that a row here is for the outer row. */
  List<Expression> matchesOuter() {
    return matches(UnaryOperator.identity());
  }

  /** The conditions that a row here and a row there are for the same outer values. */
  List<Expression> matches(Unnested other) {
    return matches(other.standIns::get);
  }

  private List<Expression> matches(UnaryOperator<ColumnReference> counterpart) {
    List<Expression> conditions = new ArrayList<>();
    standIns.forEach(
        (outer, standIn) -> conditions.add(Conditions.same(counterpart.apply(outer), standIn)));
    return conditions;
  }
}
