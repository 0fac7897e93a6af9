package dev.freshet.sql.planner;

import dev.freshet.engine.plan.Scan;
import java.util.List;
import java.util.Map;

/** What the planner knows of a table. */
public final class TableSchema {
  private final Scan columns;
  private final List<Integer> primaryKey;
  private final long rowCount;
  private final Map<Integer, String> defaults;

  /**
   * @param columns a scan of every column, in the table's order
   * @param primaryKey positions in that scan; none if the table has no key
   */
  public TableSchema(Scan columns, List<Integer> primaryKey, long rowCount) {
    this(columns, primaryKey, rowCount, Map.of());
  }

  private TableSchema(
      Scan columns, List<Integer> primaryKey, long rowCount, Map<Integer, String> defaults) {
    this.defaults = defaults;
    this.columns = columns;
    this.primaryKey = List.copyOf(primaryKey);
    this.rowCount = rowCount;
  }

  /** The same table, with the text of the default of the columns at some positions. */
  public TableSchema withDefaults(Map<Integer, String> texts) {
    return new TableSchema(columns, primaryKey, rowCount, texts);
  }

  Map<Integer, String> defaults() {
    return defaults;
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
