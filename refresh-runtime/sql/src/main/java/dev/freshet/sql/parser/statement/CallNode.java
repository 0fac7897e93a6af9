package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** CALL. */
public final class CallNode extends StatementNode {
  private final Name procedure;
  private final List<SqlNode> arguments;

  public CallNode(SourceText source, Name procedure, List<SqlNode> arguments) {
    super(source);
    this.procedure = procedure;
    this.arguments = List.copyOf(arguments);
  }

  public Name procedure() {
    return procedure;
  }

  public List<SqlNode> arguments() {
    return arguments;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
