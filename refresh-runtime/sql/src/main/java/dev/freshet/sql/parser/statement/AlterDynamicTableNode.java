package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;

/** ALTER DYNAMIC TABLE. */
public final class AlterDynamicTableNode extends StatementNode {
  /** What is altered. */
  public enum Action {
    SET,
    SUSPEND,
    RESUME,
    REDEFINE
  }

  private final Name table;
  private final Action action;
  private final List<Option> options;
  private final QueryNode query;

  public AlterDynamicTableNode(
      SourceText source, Name table, Action action, List<Option> options, QueryNode query) {
    super(source);
    this.table = table;
    this.action = action;
    this.options = List.copyOf(options);
    this.query = query;
  }

  public Name table() {
    return table;
  }

  public Action action() {
    return action;
  }

  /** Only with {@link Action#SET}. */
  public List<Option> options() {
    return options;
  }

  /** Only with {@link Action#REDEFINE}. */
  public Optional<QueryNode> query() {
    return Optional.ofNullable(query);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
