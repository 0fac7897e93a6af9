package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;

/** TRUNCATE. */
public final class TruncateNode extends StatementNode {
  private final List<Name> tables;

  public TruncateNode(SourceText source, List<Name> tables) {
    super(source);
    this.tables = List.copyOf(tables);
  }

  public List<Name> tables() {
    return tables;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
