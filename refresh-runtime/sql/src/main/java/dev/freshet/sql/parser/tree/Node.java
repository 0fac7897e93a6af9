package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** What Calcite asks of a node. The planner tells these nodes apart by their class. */
abstract class Node extends SqlCall {
  private final List<SqlNode> operands;

  Node(List<SqlNode> operands, SqlParserPos position) {
    super(position);
    this.operands = List.copyOf(operands);
  }

  @Override
  public final SqlKind getKind() {
    return SqlKind.OTHER;
  }

  @Override
  public final SqlOperator getOperator() {
    return new SqlSpecialOperator(getClass().getSimpleName(), SqlKind.OTHER);
  }

  @Override
  public final List<SqlNode> getOperandList() {
    return operands;
  }

  /** Calcite's own would have to write the node as SQL, which the source text does better. */
  @Override
  public final String toString() {
    return getClass().getSimpleName() + operands;
  }
}
