package dev.freshet.engine.plan;

import dev.freshet.engine.expression.Expression;
import java.util.List;

/** The rows for which a condition is true. */
public final class Filter extends Plan {
  private final Expression condition;

  public Filter(Plan input, Expression condition) {
    super(List.of(input), input.types());
    this.condition = condition;
  }

  public Expression condition() {
    return condition;
  }

  @Override
  public List<Expression> expressions() {
    return List.of(condition);
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Filter(newInputs.get(0), condition);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
