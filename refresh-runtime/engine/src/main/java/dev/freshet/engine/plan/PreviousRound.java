package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.List;

/** Within the step of a {@link Recursion}, the rows of its round before. */
public final class PreviousRound extends Plan {
  private final int recursionId;

  public PreviousRound(int recursionId, List<SqlType> types) {
    super(List.of(), types);
    this.recursionId = recursionId;
  }

  public int recursionId() {
    return recursionId;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return this;
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
