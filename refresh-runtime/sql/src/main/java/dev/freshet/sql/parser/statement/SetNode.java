package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** SET [LOCAL] and RESET. TIME ZONE is named {@code timezone}, and RESET ALL names {@code all}. */
public final class SetNode extends StatementNode {
  private final Name setting;
  private final List<String> values;
  private final Set<Modifier> modifiers;

  public SetNode(SourceText source, Name setting, List<String> values, Set<Modifier> modifiers) {
    super(source);
    this.setting = setting;
    this.values = List.copyOf(values);
    this.modifiers = Set.copyOf(modifiers);
  }

  public Name setting() {
    return setting;
  }

  /** None for RESET and for DEFAULT. Unquoted words are in lower case. */
  public List<String> values() {
    return values;
  }

  public boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
