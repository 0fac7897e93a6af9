package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * Each input row once for every item that one of its columns stands for, followed by the item and
 * by its number from 1. A bigint n stands for the numbers 1 to n, an array for its elements, and
 * null for nothing.
 */
public final class Expand extends Plan {
  private final int column;

  public Expand(Plan input, int column) {
    super(List.of(input), outputTypes(input, column));
    this.column = column;
  }

  private static List<SqlType> outputTypes(Plan input, int column) {
    List<SqlType> types = new ArrayList<>(input.types());
    types.addAll(List.of(input.types().get(column).element(), SqlType.BIGINT));
    return types;
  }

  public int column() {
    return column;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Expand(newInputs.get(0), column);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
