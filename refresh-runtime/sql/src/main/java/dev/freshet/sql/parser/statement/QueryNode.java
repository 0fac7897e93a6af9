package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.SourceText;
import org.apache.calcite.sql.SqlNode;

/** A query. Its source is its exact text, also when it is part of another statement. */
public final class QueryNode extends StatementNode {
  private final SqlNode tree;

  public QueryNode(SourceText source, SqlNode tree) {
    super(source);
    this.tree = tree;
  }

  public SqlNode tree() {
    return tree;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
