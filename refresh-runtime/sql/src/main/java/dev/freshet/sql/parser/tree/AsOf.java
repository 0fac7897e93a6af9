package dev.freshet.sql.parser.tree;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** A table in FROM as it was at a version or a time. Its operands are the name and that moment. */
public final class AsOf extends Node {
  private final boolean isByVersion;

  /** The axis is "version" or "system_time". */
  public AsOf(SqlNode table, String axis, SqlNode moment) {
    super(List.of(table, moment), table.getParserPosition());
    isByVersion = "version".equals(axis);
  }

  public boolean isByVersion() {
    return isByVersion;
  }
}
