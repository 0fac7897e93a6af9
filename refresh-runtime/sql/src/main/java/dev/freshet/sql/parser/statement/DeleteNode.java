package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.SourceText;

/** DELETE. */
public final class DeleteNode extends ChangeNode {
  public DeleteNode(SourceText source, Clauses clauses) {
    super(source, clauses);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
