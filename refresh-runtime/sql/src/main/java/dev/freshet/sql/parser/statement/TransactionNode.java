package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.SourceText;
import java.util.Set;

/** BEGIN [READ ONLY], COMMIT or ROLLBACK, in any spelling. An isolation level is not kept. */
public final class TransactionNode extends StatementNode {
  /** What happens to the transaction. */
  public enum Action {
    BEGIN,
    COMMIT,
    ROLLBACK
  }

  private final Action action;
  private final Set<Modifier> modifiers;

  public TransactionNode(SourceText source, Action action, Set<Modifier> modifiers) {
    super(source);
    this.action = action;
    this.modifiers = Set.copyOf(modifiers);
  }

  public Action action() {
    return action;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
