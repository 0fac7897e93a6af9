package dev.freshet.engine.plan;

import java.util.List;

/** The rows of all inputs, which have the same types. */
public final class UnionAll extends Plan {
  public UnionAll(List<Plan> inputs) {
    super(inputs, inputs.get(0).types());
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new UnionAll(newInputs);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
