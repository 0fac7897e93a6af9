package dev.freshet.engine.plan;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Rows match when all keys, of which there may be none, are equal and the condition is true. The
 * condition sees the left columns and then the right ones. Which input is hashed is chosen at run
 * time.
 */
public final class Join extends Plan {
  private final JoinType type;
  private final List<JoinKey> keys;
  private final Expression condition;

  /** The condition is null if the keys are all there is. */
  public Join(JoinType type, Plan left, Plan right, List<JoinKey> keys, Expression condition) {
    super(List.of(left, right), outputTypes(type, left, right));
    this.type = type;
    this.keys = List.copyOf(keys);
    this.condition = condition;
  }

  private static List<SqlType> outputTypes(JoinType type, Plan left, Plan right) {
    List<SqlType> types = new ArrayList<>(left.types());
    if (type.givesPairs()) {
      types.addAll(right.types());
    }
    return types;
  }

  public JoinType type() {
    return type;
  }

  public Plan left() {
    return inputs().get(0);
  }

  public Plan right() {
    return inputs().get(1);
  }

  public List<JoinKey> keys() {
    return keys;
  }

  public Optional<Expression> condition() {
    return Optional.ofNullable(condition);
  }

  @Override
  public List<Expression> expressions() {
    return condition == null ? List.of() : List.of(condition);
  }

  @Override
  public Plan withInputs(List<Plan> newInputs) {
    return new Join(type, newInputs.get(0), newInputs.get(1), keys, condition);
  }

  @Override
  public <R> R accept(PlanVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
