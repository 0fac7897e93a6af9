package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinType;
import java.util.List;
import java.util.function.UnaryOperator;

/** A join whose expressions are the conjuncts of its condition. It is never RIGHT. */
public final class JoinedPair extends Relation {
  private final JoinType type;

  private JoinedPair(JoinType type, Relation left, Relation right, List<Expression> conjuncts) {
    super(
        List.of(left, right),
        conjuncts,
        type.givesPairs() ? concat(left.columns(), right.columns()) : left.columns());
    this.type = type;
  }

  public static JoinedPair of(
      JoinType type, Relation left, Relation right, List<Expression> conditions) {
    return type == JoinType.RIGHT
        ? of(JoinType.LEFT, right, left, conditions)
        : new JoinedPair(type, left, right, Conditions.conjuncts(conditions));
  }

  public JoinType type() {
    return type;
  }

  public Relation left() {
    return inputs().get(0);
  }

  public Relation right() {
    return inputs().get(1);
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return of(type, newInputs.get(0), newInputs.get(1), Expressions.map(expressions(), rewrite));
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
