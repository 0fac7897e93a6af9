package dev.freshet.sql.planner.relation;

import dev.freshet.engine.expression.ColumnReference;
import dev.freshet.engine.expression.Expression;
import dev.freshet.engine.plan.Scan;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** All rows of a table. Its columns are in the table's order. */
public final class TableScan extends Relation {
  private final Scan table;
  private final Set<ColumnReference> primaryKey;
  private final long rowCount;

  public TableScan(
      Scan table, List<ColumnReference> columns, Set<ColumnReference> primaryKey, long rowCount) {
    super(List.of(), List.of(), columns);
    this.table = table;
    this.primaryKey = Set.copyOf(primaryKey);
    this.rowCount = rowCount;
  }

  public Scan table() {
    return table;
  }

  /** Empty if there is none. */
  public Set<ColumnReference> primaryKey() {
    return primaryKey;
  }

  public long rowCount() {
    return rowCount;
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
