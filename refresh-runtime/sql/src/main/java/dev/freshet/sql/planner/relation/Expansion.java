package dev.freshet.sql.planner.relation;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** Each input row once for every item of a value, with the item and its number from 1. */
public final class Expansion extends Relation {
  private final ColumnReference item;
  private final ColumnReference ordinal;

  private Expansion(
      Relation input, Expression items, ColumnReference item, ColumnReference ordinal) {
    super(List.of(input), List.of(items), concat(input.columns(), List.of(item, ordinal)));
    this.item = item;
    this.ordinal = ordinal;
  }

  /** A bigint n stands for the items 1 to n. */
  public static Expansion of(Relation input, Expression items, ColumnIds ids) {
    return new Expansion(input, items, ids.fresh(SqlType.BIGINT), ids.fresh(SqlType.BIGINT));
  }

  public Expression items() {
    return expressions().get(0);
  }

  public ColumnReference item() {
    return item;
  }

  public ColumnReference ordinal() {
    return ordinal;
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return new Expansion(newInputs.get(0), rewrite.apply(items()), item, ordinal);
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
