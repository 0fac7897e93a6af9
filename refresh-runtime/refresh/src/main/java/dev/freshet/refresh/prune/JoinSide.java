package dev.freshet.refresh.prune;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Join;
import dev.freshet.engine.plan.JoinKey;
import dev.freshet.engine.plan.JoinType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.storage.catalog.Partitioning;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/** One input of a join, as seen by something that moves expressions through the join. */
final class JoinSide {
  private final Join join;
  private final boolean isLeft;

  private JoinSide(Join join, boolean isLeft) {
    this.join = join;
    this.isLeft = isLeft;
  }

  static List<JoinSide> both(Join join) {
    return List.of(new JoinSide(join, true), new JoinSide(join, false));
  }

  Plan plan() {
    return isLeft ? join.left() : join.right();
  }

  JoinSide other() {
    return new JoinSide(join, !isLeft);
  }

  /** Whether the join's rows may lack a row of this side. */
  boolean isPadded() {
    return join.type() == JoinType.FULL
        || (isLeft
            ? join.type() == JoinType.RIGHT
            : join.type() == JoinType.LEFT || !join.type().givesPairs());
  }

  /** Whether a row of this side plays no part unless it has a match. */
  boolean needsMatch() {
    return join.type() == JoinType.SEMI || join.type() != JoinType.FULL && !isPreserved();
  }

  private boolean isPreserved() {
    return isLeft
        ? join.type() == JoinType.LEFT || join.type() == JoinType.ANTI
        : join.type() == JoinType.RIGHT;
  }

  /** An expression over the join's rows as one over this side's, if it reads no others. */
  Optional<Expression> fromOutput(Expression value) {
    int width = plan().types().size();
    return renumber(
        value,
        column -> column >= offset() && column < offset() + width ? column - offset() : -1,
        plan());
  }

  Expression toOutput(Expression value) {
    return value.replaceColumns(
        column -> new ColumnReference(column.index() + offset(), column.type()));
  }

  private int offset() {
    return isLeft ? 0 : join.left().types().size();
  }

  /** An expression over this side's rows as one that has the same value for their matches. */
  Optional<Expression> acrossKeys(Expression value) {
    return renumber(value, this::matchedColumn, other().plan());
  }

  List<ColumnReference> keys() {
    return join.keys().stream()
        .map(key -> isLeft ? key.left() : key.right())
        .map(column -> new ColumnReference(column, plan().types().get(column)))
        .collect(Collectors.toList());
  }

  private int matchedColumn(int column) {
    for (JoinKey key : join.keys()) {
      if ((isLeft ? key.left() : key.right()) == column
          && storeAlike(
              join.left().types().get(key.left()), join.right().types().get(key.right()))) {
        return isLeft ? key.right() : key.left();
      }
    }
    return -1;
  }

  private static boolean storeAlike(SqlType one, SqlType other) {
    return one.equals(other) && Partitioning.allows(one)
        || one.kind().isText() && other.kind().isText()
        || one.kind().isInteger() && other.kind().isInteger();
  }

  /** The expression over another plan's columns; empty if one that it reads maps to -1. */
  static Optional<Expression> renumber(Expression value, IntUnaryOperator positions, Plan target) {
    if (value.columns().stream().map(positions).anyMatch(position -> position < 0)) {
      return Optional.empty();
    }
    return Optional.of(
        value.replaceColumns(
            column -> {
              int position = positions.applyAsInt(column.index());
              return new ColumnReference(position, target.types().get(position));
            }));
  }
}
