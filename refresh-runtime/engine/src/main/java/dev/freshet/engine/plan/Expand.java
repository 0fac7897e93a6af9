package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * Each input row once for every item that some of its columns stand for, followed by an item of
 * each and by their number from 1. A bigint n stands for the numbers 1 to n, an array for its
 * elements, and null for nothing. A column with fewer items than another is padded with nulls.
 */
public final class Expand extends Plan {
  private final List<Integer> columns;

  public Expand(Plan input, List<Integer> columns) {
    super(List.of(input), outputTypes(input, columns));
    this.columns = List.copyOf(columns);
  }

  private static List<SqlType> outputTypes(Plan input, List<Integer> columns) {
    List<SqlType> types = new ArrayList<>(input.types());
    input.typesAt(columns).forEach(type -> types.add(type.element()));
    types.add(SqlType.BIGINT);
    return types;
  }

  public List<Integer> columns() {
    return columns;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Expand(newInputs.get(0), columns);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
