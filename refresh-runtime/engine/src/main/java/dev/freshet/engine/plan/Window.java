package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * Each input row, followed by its calls' results. The other columns break ties in the order, so the
 * results do not depend on how the rows arrived.
 */
public final class Window extends Plan {
  private final List<Integer> partitionKeys;
  private final List<SortKey> order;
  private final List<WindowCall> calls;

  public Window(
      Plan input, List<Integer> partitionKeys, List<SortKey> order, List<WindowCall> calls) {
    super(List.of(input), outputTypes(input, calls));
    this.partitionKeys = List.copyOf(partitionKeys);
    this.order = List.copyOf(order);
    this.calls = List.copyOf(calls);
  }

  private static List<SqlType> outputTypes(Plan input, List<WindowCall> calls) {
    List<SqlType> types = new ArrayList<>(input.types());
    calls.forEach(call -> types.add(call.resultType(input.types())));
    return types;
  }

  public List<Integer> partitionKeys() {
    return partitionKeys;
  }

  public List<SortKey> order() {
    return order;
  }

  public List<WindowCall> calls() {
    return calls;
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Window(newInputs.get(0), partitionKeys, order, calls);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
