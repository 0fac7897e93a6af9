package dev.freshet.sql.planner;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.expression.Literal;
import dev.freshet.engine.plan.Scan;
import dev.freshet.sql.planner.relation.Expressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** What the planner knows of a table. */
public final class TableSchema {
  private final Scan columns;
  private final List<Integer> primaryKey;
  private final long rowCount;
  private final Map<Integer, String> defaults;
  private final ViewQuery view;
  private OptionalInt partitionColumn = OptionalInt.empty();
  private List<Literal> partitionValues = List.of();
  private boolean isForeign;

  /**
   * @param columns a scan of every column, in the table's order
   * @param primaryKey positions in that scan; none if the table has no key
   */
  public TableSchema(Scan columns, List<Integer> primaryKey, long rowCount) {
    this(columns, primaryKey, rowCount, Map.of(), null);
  }

  private TableSchema(
      Scan columns,
      List<Integer> primaryKey,
      long rowCount,
      Map<Integer, String> defaults,
      ViewQuery view) {
    this.defaults = defaults;
    this.view = view;
    this.columns = columns;
    this.primaryKey = List.copyOf(primaryKey);
    this.rowCount = rowCount;
  }

  /** The same table, with the text of the default of the columns at some positions. */
  public TableSchema withDefaults(Map<Integer, String> texts) {
    return new TableSchema(columns, primaryKey, rowCount, texts, view);
  }

  /** The scan only names the view's columns, which are the first ones of its query. */
  public static TableSchema ofView(Scan columns, ViewQuery view) {
    return new TableSchema(columns, List.of(), 0, Map.of(), view);
  }

  /**
   * The table with the columns, and the names, of an earlier scan of it. A column that has since
   * been dropped is still there to be named, but must not be read.
   */
  public TableSchema knownAs(Scan earlier) {
    List<SqlType> types = new ArrayList<>(earlier.types());
    for (int i = 0; i < types.size(); i++) {
      int position = columns.fieldIds().indexOf(earlier.fieldIds().get(i));
      types.set(i, position < 0 ? types.get(i) : columns.types().get(position));
    }
    List<Integer> key =
        Expressions.map(
            primaryKey,
            (Integer column) -> earlier.fieldIds().indexOf(columns.fieldIds().get(column)));
    Scan scan =
        new Scan(
            columns.tableId(),
            earlier.tableName(),
            earlier.fieldIds(),
            earlier.columnNames(),
            types);
    return isForeign
        ? ofForeign(scan)
        : new TableSchema(scan, key.contains(-1) ? List.of() : key, rowCount, Map.of(), view);
  }

  /** A table whose rows are outside the warehouse. Their number is a guess, for ordering joins. */
  public static TableSchema ofForeign(Scan columns) {
    TableSchema table = new TableSchema(columns, List.of(), 1_000_000);
    table.isForeign = true;
    return table;
  }

  boolean isForeign() {
    return isForeign;
  }

  public boolean isView() {
    return view != null;
  }

  ViewQuery view() {
    return view;
  }

  /**
   * The same table, partitioned by the column at a position. Values confine it to their partitions.
   */
  public TableSchema withPartitions(int column, List<Literal> values) {
    TableSchema partitioned = withDefaults(defaults);
    partitioned.partitionColumn = OptionalInt.of(column);
    partitioned.partitionValues = List.copyOf(values);
    return partitioned;
  }

  public OptionalInt partitionColumn() {
    return partitionColumn;
  }

  /** Empty unless the name is that of a child. */
  public List<Literal> partitionValues() {
    return partitionValues;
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
