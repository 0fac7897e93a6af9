package dev.freshet.sync.mapping;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.storage.catalog.TableSchema;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** What fills each of a table's columns, from records of one shape. */
public final class RowMapping {
  private final TableSchema schema;
  private final List<Formula> columns;
  private final Formula filter;
  private final Set<String> unfilled;

  RowMapping(TableSchema schema, List<Formula> columns, Formula filter, Set<String> unfilled) {
    this.schema = schema;
    this.columns = columns;
    this.filter = filter;
    this.unfilled = unfilled;
  }

  public static FreshetException valueNotSent() {
    return new FreshetException(
        SqlState.DATA_EXCEPTION,
        "the source left out a large value that did not change, and the job has no copy of it:"
            + " set REPLICA IDENTITY FULL on the source's table, then resnapshot");
  }

  public TableSchema schema() {
    return schema;
  }

  public ColumnValues column(int index, EventRows rows) {
    return rows.valuesOf(columns.get(index));
  }

  /** Null if there is no filter. */
  public ColumnValues filter(EventRows rows) {
    return filter == null ? null : rows.valuesOf(filter);
  }

  /** The columns that the job should fill, and for which there is neither a field nor a default. */
  public Set<String> unfilled() {
    return unfilled;
  }

  /** The fields from which a column is computed, by their positions in the shape. */
  public BitSet fieldsOf(int column) {
    return columns.get(column).fields();
  }

  /** Whether an old row really tells a column's value. One of a key alone has NULLs, or fillers. */
  public boolean tells(int column, EventRows rows, int row) {
    Formula source = columns.get(column);
    ColumnValues values = rows.valuesOf(source);
    return !values.vector.isNull(row)
        && values.error(row) == null
        && !values.isUnchanged(row)
        && !(source instanceof PartitionValue && ((PartitionValue) source).isFiller(rows, row));
  }
}
