package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import dev.freshet.data.vector.Batch;
import java.util.List;

/** Constant rows, each of weight 1. One row of no columns is the input of a SELECT without FROM. */
public final class Values extends Plan {
  private final Batch rows;

  public Values(List<SqlType> types, Batch rows) {
    super(List.of(), types);
    this.rows = rows;
  }

  public Batch rows() {
    return rows;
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
