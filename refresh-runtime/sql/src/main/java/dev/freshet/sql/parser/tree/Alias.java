package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** An item of a select list or of FROM, or an argument, with its name and any of its columns. */
public final class Alias extends Node {
  private final SqlIdentifier name;
  private final List<SqlNode> columns;

  public Alias(SqlNode item, SqlIdentifier name, List<SqlNode> columns) {
    super(List.of(item), item.getParserPosition());
    this.name = name;
    this.columns = List.copyOf(columns);
  }

  public SqlIdentifier name() {
    return name;
  }

  public List<SqlNode> columns() {
    return columns;
  }
}
