package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Call;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.expression.Functions;
import dev.freshet.engine.plan.AggregateFunction;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.sql.planner.relation.ColumnIds;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Extension;
import dev.freshet.sql.planner.relation.Grouping;
import dev.freshet.sql.planner.relation.JoinedPair;
import dev.freshet.sql.planner.relation.Measure;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A value is below some value of a set if it is below the greatest. So a semi-join or an anti-join
 * on equalities and one inequality needs only the extreme of each key, and not every pair.
 */
final class CompareWithExtremes {
  private static final Set<String> ORDERS = Set.of("<", "<=", ">", ">=");

  private final ColumnIds ids;

  CompareWithExtremes(ColumnIds ids) {
    this.ids = ids;
  }

  Relation apply(Relation relation) {
    Relation rewritten = relation.mapInputs(this::apply);
    if (rewritten instanceof Grouping) {
      return overMatchedRows((Grouping) rewritten).orElse(rewritten);
    }
    return rewritten instanceof JoinedPair && !((JoinedPair) rewritten).type().givesPairs()
        ? reduce((JoinedPair) rewritten).orElse(rewritten)
        : rewritten;
  }

  /** An EXISTS that gives a value is the distinct left rows of an inner join, marked. */
  private Optional<Relation> overMatchedRows(Grouping marks) {
    Relation marked = marks.input();
    if (!marks.measures().isEmpty()
        || !(marked instanceof Extension)
        || !(marked.input() instanceof JoinedPair)) {
      return Optional.empty();
    }
    JoinedPair join = (JoinedPair) marked.input();
    Set<ColumnReference> read = Expressions.columnsOf(marked.expressions());
    read.addAll(marks.keys());
    return join.type() == JoinType.INNER && Collections.disjoint(read, join.right().columns())
        ? reduce(JoinedPair.of(JoinType.SEMI, join.left(), join.right(), join.expressions()))
            .map(semi -> marks.mapInputs(old -> marked.mapInputs(pairs -> semi)))
        : Optional.empty();
  }

  private Optional<Relation> reduce(JoinedPair join) {
    List<Expression> residual = new JoinKeys(join).residual;
    if (residual.size() != 1
        || !(residual.get(0) instanceof Call)
        || !ORDERS.contains(((Call) residual.get(0)).name())) {
      return Optional.empty();
    }
    Call comparison = (Call) residual.get(0);
    int own = join.left().provides(comparison.arguments().get(0)) ? 0 : 1;
    Expression value = comparison.arguments().get(own);
    Expression other = comparison.arguments().get(1 - own);
    List<Expression> conditions = new ArrayList<>(join.expressions());
    conditions.remove(comparison);
    // With keys, a computed value might fail on a row that nothing matches.
    if (!join.left().provides(value)
        || !join.right().provides(other)
        || !conditions.isEmpty() && JoinGraph.columnOf(other).isEmpty()) {
      return Optional.empty();
    }
    String operator = own == 0 ? comparison.name() : Conditions.mirrored(comparison.name());
    Set<ColumnReference> keys = Expressions.columnsOf(conditions);
    keys.retainAll(join.right().columns());
    ColumnReference each = ids.fresh(other.type());
    ColumnReference extreme = ids.fresh(other.type());
    AggregateFunction function =
        operator.startsWith("<") ? AggregateFunction.MAX : AggregateFunction.MIN;
    Relation extremes =
        new Grouping(
            Extension.of(join.right(), Map.of(each, other)),
            keys,
            Map.of(extreme, Measure.of(function, each)));
    conditions.add(Functions.call(operator, value, extreme));
    return Optional.of(JoinedPair.of(join.type(), join.left(), extremes, conditions));
  }
}
