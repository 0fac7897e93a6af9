package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** VALUES. Each operand is a {@link Operation#ROW}. */
public final class ValuesList extends Node {
  public ValuesList(List<SqlNode> rows, SqlParserPos position) {
    super(rows, position);
  }
}
