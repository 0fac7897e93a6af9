package dev.freshet.sql.parser.tree;

import dev.freshet.data.type.SqlType;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** CAST, {@code ::}, or a constant after the name of its type. */
public final class Cast extends Node {
  private final SqlType type;

  public Cast(SqlNode operand, SqlType type, SqlParserPos position) {
    super(List.of(operand), position);
    this.type = type;
  }

  public SqlType type() {
    return type;
  }
}
