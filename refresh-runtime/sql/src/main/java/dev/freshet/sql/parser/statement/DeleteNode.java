package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** DELETE. */
public final class DeleteNode extends StatementNode {
  private final Name table;
  private final Name alias;
  private final SqlNode condition;

  public DeleteNode(SourceText source, Name table, Name alias, SqlNode condition) {
    super(source);
    this.table = table;
    this.alias = alias;
    this.condition = condition;
  }

  public Name table() {
    return table;
  }

  public Optional<Name> alias() {
    return Optional.ofNullable(alias);
  }

  public Optional<SqlNode> condition() {
    return Optional.ofNullable(condition);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
