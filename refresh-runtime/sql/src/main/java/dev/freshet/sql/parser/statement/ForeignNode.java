package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** CREATE, ALTER or DROP SERVER, or CREATE FOREIGN TABLE. */
public final class ForeignNode extends StatementNode {
  /** What happens. */
  public enum Action {
    CREATE_SERVER,
    ALTER_SERVER,
    DROP_SERVER,
    CREATE_FOREIGN_TABLE
  }

  private final Action action;
  private final List<Name> names;
  private final List<ColumnDefinition> columns;
  private final List<Option> options;
  private final Set<Modifier> modifiers;

  public ForeignNode(
      SourceText source,
      Action action,
      List<Name> names,
      List<ColumnDefinition> columns,
      List<Option> options,
      Set<Modifier> modifiers) {
    super(source);
    this.action = action;
    this.names = List.copyOf(names);
    this.columns = List.copyOf(columns);
    this.options = List.copyOf(options);
    this.modifiers = Set.copyOf(modifiers);
  }

  public Action action() {
    return action;
  }

  /** The server's or the table's. */
  public Name name() {
    return names.get(0);
  }

  /** A new server's wrapper, or a new table's server. */
  public Name provider() {
    return names.get(1);
  }

  public List<ColumnDefinition> columns() {
    return columns;
  }

  /** One without a value is to be dropped. */
  public List<Option> options() {
    return options;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
