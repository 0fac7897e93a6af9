package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * In the step of a {@link RecursiveUnion}, the round before. Its columns are in the union's order.
 */
public final class RoundRows extends Relation {
  private final int unionId;

  public RoundRows(int unionId, List<ColumnReference> columns) {
    super(List.of(), List.of(), columns);
    this.unionId = unionId;
  }

  public int unionId() {
    return unionId;
  }

  @Override
  public Relation copy(List<Relation> newInputs, UnaryOperator<Expression> rewrite) {
    return this;
  }

  @Override
  public <R> R accept(RelationVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
