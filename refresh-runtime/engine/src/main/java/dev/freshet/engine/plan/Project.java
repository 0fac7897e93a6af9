package dev.freshet.engine.plan;

import dev.freshet.engine.expression.Expression;
import java.util.List;
import java.util.stream.Collectors;

/** One output column for each expression. */
public final class Project extends Plan {
  private final List<Expression> expressions;

  public Project(Plan input, List<Expression> expressions) {
    super(List.of(input), expressions.stream().map(Expression::type).collect(Collectors.toList()));
    this.expressions = List.copyOf(expressions);
  }

  @Override
  public List<Expression> expressions() {
    return expressions;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Project(newInputs.get(0), expressions);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
