package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.JoinKey;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A condition that two values are equal, which a join can use as a key. */
public final class Equality {
  private final Expression left;
  private final Expression right;
  private final JoinKey.Nulls nulls;

  private Equality(Expression left, Expression right, JoinKey.Nulls nulls) {
    this.left = left;
    this.right = right;
    this.nulls = nulls;
  }

  public static Optional<Equality> of(Expression condition) {
    List<Expression> operands = Expressions.argumentsOf(condition);
    JoinKey.Nulls nulls = JoinKey.Nulls.DISTINCT;
    if (Expressions.isCall(condition, "not")
        && Expressions.isCall(operands.get(0), "is_distinct_from")) {
      operands = Expressions.argumentsOf(operands.get(0));
      nulls = JoinKey.Nulls.EQUAL;
    } else if (!Expressions.isCall(condition, "=")) {
      return Optional.empty();
    }
    return Optional.of(new Equality(operands.get(0), operands.get(1), nulls));
  }

  /**
   * The equality, turned so that its left reads only the first columns and its right the second.
   */
  public Optional<Equality> between(Set<ColumnReference> first, Set<ColumnReference> second) {
    if (reads(left, first) && reads(right, second)) {
      return Optional.of(this);
    }
    return reads(right, first) && reads(left, second)
        ? Optional.of(new Equality(right, left, nulls))
        : Optional.empty();
  }

  private static boolean reads(Expression value, Set<ColumnReference> columns) {
    Set<ColumnReference> read = Expressions.columnsOf(value);
    return !read.isEmpty() && columns.containsAll(read);
  }

  public Expression left() {
    return left;
  }

  public Expression right() {
    return right;
  }

  public JoinKey.Nulls nulls() {
    return nulls;
  }
}
