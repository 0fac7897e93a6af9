package dev.freshet.sql.planner.relation;

import dev.freshet.data.vector.Batch;
import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;

/** The rows of a batch. Its columns are in the batch's order. */
public final class ConstantRows extends Relation {
  /** What a SELECT without FROM reads. */
  public static final ConstantRows ONE_ROW = new ConstantRows(List.of(), Batch.of(1));

  private final Batch rows;

  public ConstantRows(List<ColumnReference> columns, Batch rows) {
    super(List.of(), List.of(), columns);
    this.rows = rows;
  }

  public Batch rows() {
    return rows;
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
