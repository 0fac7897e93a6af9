package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** DROP [DYNAMIC] TABLE or VIEW [IF EXISTS] ... [CASCADE]. */
public final class DropTableNode extends StatementNode {
  private final List<Name> tables;
  private final Set<Modifier> modifiers;

  public DropTableNode(SourceText source, List<Name> tables, Set<Modifier> modifiers) {
    super(source);
    this.tables = List.copyOf(tables);
    this.modifiers = Set.copyOf(modifiers);
  }

  public List<Name> tables() {
    return tables;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
