package dev.freshet.sql.planner.rewrite;

import dev.freshet.engine.expression.Expression;
import dev.freshet.sql.planner.relation.Conditions;
import dev.freshet.sql.planner.relation.Expressions;
import dev.freshet.sql.planner.relation.Relation;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns {@code (a AND b) OR (a AND c)} into {@code a AND (b OR c)}, so that a can be a join key.
 */
final class FactorDisjunctions {
  private FactorDisjunctions() {}

  /**
   * What an OR over both sides of a join asks of one side: {@code a OR c}, if that side has those
   * of {@code (a AND b) OR (c AND d)}. It is true if the OR asks nothing.
   */
  static Expression implied(Expression condition, Relation side) {
    List<Expression> branches = new ArrayList<>();
    for (Expression branch :
        Expressions.isCall(condition, "or")
            ? Conditions.disjuncts(condition)
            : List.<Expression>of()) {
      List<Expression> own = Conditions.conjuncts(List.of(branch));
      own.removeIf(conjunct -> !side.provides(conjunct) || !Expressions.isInfallible(conjunct));
      branches.add(Conditions.and(own));
    }
    return branches.isEmpty() || branches.contains(Conditions.TRUE)
        ? Conditions.TRUE
        : Conditions.or(branches);
  }

  static Expression factor(Expression condition) {
    if (!Expressions.isCall(condition, "or")) {
      return condition;
    }
    List<List<Expression>> branches = new ArrayList<>();
    for (Expression branch : Conditions.disjuncts(condition)) {
      branches.add(Conditions.conjuncts(List.of(branch)));
    }
    List<Expression> common = new ArrayList<>(branches.get(0));
    branches.forEach(common::retainAll);
    if (common.isEmpty()) {
      return condition;
    }
    branches.forEach(branch -> branch.removeAll(common));
    if (branches.stream().noneMatch(List::isEmpty)) {
      common.add(Conditions.or(Expressions.map(branches, Conditions::and)));
    }
    return Conditions.and(common);
  }
}
