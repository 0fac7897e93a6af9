package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import org.apache.calcite.sql.SqlNode;

/** The {@code column = value} of a PARTITION clause. */
public final class PartitionName {
  private final Name column;
  private final SqlNode value;

  public PartitionName(Name column, SqlNode value) {
    this.column = column;
    this.value = value;
  }

  public Name column() {
    return column;
  }

  public SqlNode value() {
    return value;
  }
}
