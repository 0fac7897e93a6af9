package dev.freshet.engine.plan;

import java.util.List;

/**
 * WITH RECURSIVE: the seed's rows, and what the step makes of each round's rows until a round has
 * none. The step reads the round before through a {@link PreviousRound} with this node's id.
 */
public final class Recursion extends Plan {
  private final int id;
  private final AggregateCall.Quantifier quantifier;

  /** The seed and the step have the same types. */
  public Recursion(int id, AggregateCall.Quantifier quantifier, Plan seed, Plan step) {
    super(List.of(seed, step), seed.types());
    this.id = id;
    this.quantifier = quantifier;
  }

  public int id() {
    return id;
  }

  /** With DISTINCT, a round keeps only the rows that are new. */
  public AggregateCall.Quantifier quantifier() {
    return quantifier;
  }

  public Plan seed() {
    return inputs().get(0);
  }

  public Plan step() {
    return inputs().get(1);
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Recursion(id, quantifier, newInputs.get(0), newInputs.get(1));
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
