package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;

/** EXPLAIN DYNAMIC TABLE. */
public final class ExplainDynamicTableNode extends StatementNode {
  private final Name table;

  public ExplainDynamicTableNode(SourceText source, Name table) {
    super(source);
    this.table = table;
  }

  public Name table() {
    return table;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
