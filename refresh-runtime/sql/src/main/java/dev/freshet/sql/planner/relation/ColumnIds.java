package dev.freshet.sql.planner.relation;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.ColumnReference;
import java.util.List;

/** Gives the columns of one statement their ids. */
public final class ColumnIds {
  private int next;

  public ColumnReference fresh(SqlType type) {
    return new ColumnReference(next++, type);
  }

  public List<ColumnReference> fresh(List<SqlType> types) {
    return Expressions.map(types, this::fresh);
  }
}
