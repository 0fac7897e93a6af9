package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.SourceText;

/** EXPLAIN of a query. */
public final class ExplainNode extends StatementNode {
  private final QueryNode query;

  public ExplainNode(SourceText source, QueryNode query) {
    super(source);
    this.query = query;
  }

  public QueryNode query() {
    return query;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
