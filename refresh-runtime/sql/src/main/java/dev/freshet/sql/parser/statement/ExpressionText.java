package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.SourceText;
import org.apache.calcite.sql.SqlNode;

/** An expression with its exact text. */
public final class ExpressionText {
  private final SourceText source;
  private final SqlNode tree;

  public ExpressionText(SourceText source, SqlNode tree) {
    this.source = source;
    this.tree = tree;
  }

  public SourceText source() {
    return source;
  }

  public SqlNode tree() {
    return tree;
  }
}
