package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** ALTER [DYNAMIC] TABLE [IF EXISTS]. An action that renames or redefines it stands alone. */
public final class AlterTableNode extends StatementNode {
  private final Name table;
  private final List<Alteration> alterations;
  private final Set<Modifier> modifiers;

  public AlterTableNode(
      SourceText source, Name table, List<Alteration> alterations, Set<Modifier> modifiers) {
    super(source);
    this.table = table;
    this.alterations = List.copyOf(alterations);
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name table() {
    return table;
  }

  public List<Alteration> alterations() {
    return alterations;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
