package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;

/** UPDATE. */
public final class UpdateNode extends ChangeNode {
  private final List<Assignment> assignments;

  public UpdateNode(SourceText source, Clauses clauses, List<Assignment> assignments) {
    super(source, clauses);
    this.assignments = List.copyOf(assignments);
  }

  public List<Assignment> assignments() {
    return assignments;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
