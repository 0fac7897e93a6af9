package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** CREATE DYNAMIC TABLE [IF NOT EXISTS]. */
public final class CreateDynamicTableNode extends StatementNode {
  private final Name table;
  private final List<Name> columns;
  private final List<Option> options;
  private final QueryNode query;
  private final Set<Modifier> modifiers;

  public CreateDynamicTableNode(
      SourceText source,
      Name table,
      List<Name> columns,
      List<Option> options,
      QueryNode query,
      Set<Modifier> modifiers) {
    super(source);
    this.table = table;
    this.columns = List.copyOf(columns);
    this.options = List.copyOf(options);
    this.query = query;
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name table() {
    return table;
  }

  /** Names for the first columns of the query; usually none. */
  public List<Name> columns() {
    return columns;
  }

  public List<Option> options() {
    return options;
  }

  public QueryNode query() {
    return query;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
