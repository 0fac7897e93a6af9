package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** CREATE TABLE [IF NOT EXISTS]. Nobody has checked that its names are distinct or exist. */
public final class CreateTableNode extends StatementNode {
  private final Name table;
  private final List<ColumnDefinition> columns;
  private final List<Name> primaryKey;
  private final Set<Modifier> modifiers;

  public CreateTableNode(
      SourceText source,
      Name table,
      List<ColumnDefinition> columns,
      List<Name> primaryKey,
      Set<Modifier> modifiers) {
    super(source);
    this.table = table;
    this.columns = List.copyOf(columns);
    this.primaryKey = List.copyOf(primaryKey);
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name table() {
    return table;
  }

  public List<ColumnDefinition> columns() {
    return columns;
  }

  /** From a column constraint or a table constraint; empty if there is neither. */
  public List<Name> primaryKey() {
    return primaryKey;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
