package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows for which all of its expressions, of which none is an AND, are true. */
public final class Selection extends Relation {
  private Selection(Relation input, List<Expression> conjuncts) {
    super(List.of(input), conjuncts, input.columns());
  }

  /** The input itself, if there is nothing to test. */
  public static Relation of(Relation input, List<Expression> conditions) {
    List<Expression> conjuncts = Conditions.conjuncts(conditions);
    return conjuncts.isEmpty() ? input : new Selection(input, conjuncts);
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return of(newInputs.get(0), Expressions.map(expressions(), rewrite));
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
