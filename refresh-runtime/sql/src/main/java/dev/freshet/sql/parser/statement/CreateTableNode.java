package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** CREATE TABLE [IF NOT EXISTS]. Nobody has checked that its names are distinct or exist. */
public final class CreateTableNode extends StatementNode {
  private final Name table;
  private final List<TableElement> elements;
  private final List<KeyDefinition> keys;
  private final Name partitionColumn;
  private final List<Option> options;
  private final Set<Modifier> modifiers;

  public CreateTableNode(
      SourceText source,
      Name table,
      List<TableElement> elements,
      List<KeyDefinition> keys,
      Name partitionColumn,
      List<Option> options,
      Set<Modifier> modifiers) {
    super(source);
    this.table = table;
    this.elements = List.copyOf(elements);
    this.keys = List.copyOf(keys);
    this.partitionColumn = partitionColumn;
    this.options = List.copyOf(options);
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name table() {
    return table;
  }

  public List<TableElement> elements() {
    return elements;
  }

  public Optional<KeyDefinition> primaryKey() {
    return keys.stream().findFirst();
  }

  public Optional<Name> partitionColumn() {
    return Optional.ofNullable(partitionColumn);
  }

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
