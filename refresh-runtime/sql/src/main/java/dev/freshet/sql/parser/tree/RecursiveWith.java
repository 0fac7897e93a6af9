package dev.freshet.sql.parser.tree;

import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;

/** WITH RECURSIVE, whose queries may name themselves and each other. */
public final class RecursiveWith extends SqlWith {
  public RecursiveWith(SqlNodeList items, SqlNode body) {
    super(items.getParserPosition(), items, body);
  }
}
