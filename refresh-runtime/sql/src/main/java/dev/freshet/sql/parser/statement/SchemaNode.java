package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** CREATE, DROP or ALTER SCHEMA. */
public final class SchemaNode extends StatementNode {
  /** What happens. */
  public enum Action {
    CREATE,
    DROP,
    RENAME
  }

  private final Action action;
  private final List<Name> schemas;
  private final Set<Modifier> modifiers;

  public SchemaNode(SourceText source, Action action, List<Name> schemas, Set<Modifier> modifiers) {
    super(source);
    this.action = action;
    this.schemas = List.copyOf(schemas);
    this.modifiers = Set.copyOf(modifiers);
  }

  public Action action() {
    return action;
  }

  /** One to create and maybe its owner, any number to drop, or the old name and the new. */
  public List<Name> schemas() {
    return schemas;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
