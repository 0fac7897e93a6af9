package dev.freshet.sql.planner;

import dev.freshet.engine.plan.Scan;
import java.util.List;

/** What the planner knows of a table. */
public final class TableSchema {
  private final Scan columns;
  private final List<Integer> primaryKey;
  private final long rowCount;

  /**
   * @param columns a scan of every column, in the table's order
   * @param primaryKey positions in that scan; none if the table has no key
   */
  public TableSchema(Scan columns, List<Integer> primaryKey, long rowCount) {
    this.columns = columns;
    this.primaryKey = List.copyOf(primaryKey);
    this.rowCount = rowCount;
  }

  public Scan columns() {
    return columns;
  }

  public List<Integer> primaryKey() {
    return primaryKey;
  }

  public long rowCount() {
    return rowCount;
  }
}
