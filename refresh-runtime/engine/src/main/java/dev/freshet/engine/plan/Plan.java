package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A node of a plan. */
public abstract class Plan {
  private final List<Plan> inputs;
  private final List<SqlType> types;

  Plan(List<Plan> inputs, List<SqlType> types) {
    this.inputs = List.copyOf(inputs);
    this.types = List.copyOf(types);
  }

  public final List<Plan> inputs() {
    return inputs;
  }

  /** The first input. */
  public final Plan input() {
    return inputs.get(0);
  }

  /** The types of the output columns. */
  public final List<SqlType> types() {
    return types;
  }

  public final List<SqlType> typesAt(List<Integer> columns) {
    return columns.stream().map(types::get).collect(Collectors.toList());
  }

  /** The same node over other inputs of the same types. */
  public abstract Plan withInputs(List<Plan> newInputs);

  public abstract <R> R accept(PlanVisitor<R> visitor);

  /** The expressions that this node itself evaluates. */
  public List<Expression> expressions() {
    return List.of();
  }

  /** Every scan under this node, from left to right. */
  public List<Scan> scans() {
    return inputs.stream().flatMap(input -> input.scans().stream()).collect(Collectors.toList());
  }

  /** The filter right above one of its scans, unless the scan is also used elsewhere. */
  public final Optional<Expression> conditionOn(Scan scan) {
    return Collections.frequency(scans(), scan) > 1 ? Optional.empty() : conditionAbove(scan);
  }

  private Optional<Expression> conditionAbove(Scan scan) {
    if (this instanceof Filter && input() == scan) {
      return Optional.of(((Filter) this).condition());
    }
    return inputs().stream().flatMap(input -> input.conditionAbove(scan).stream()).findFirst();
  }
}
