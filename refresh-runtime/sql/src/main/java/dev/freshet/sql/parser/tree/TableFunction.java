package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** The functions of one item of FROM, whose rows stand side by side. They are its operands. */
public final class TableFunction extends Node {
  private final boolean withOrdinality;
  private final List<SqlNode> typedColumns;

  public TableFunction(List<SqlNode> calls, boolean withOrdinality, List<SqlNode> typedColumns) {
    super(calls, calls.get(0).getParserPosition());
    this.withOrdinality = withOrdinality;
    this.typedColumns = List.copyOf(typedColumns);
  }

  public TableFunction giving(List<SqlNode> columns) {
    return new TableFunction(getOperandList(), withOrdinality, columns);
  }

  public boolean hasOrdinality() {
    return withOrdinality;
  }

  /** The columns that the alias defines, each as the {@link Cast} of its name to its type. */
  public List<SqlNode> typedColumns() {
    return typedColumns;
  }
}
