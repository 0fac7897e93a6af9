package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;

/** SHOW. Settings of several words have their one-word names, such as {@code timezone}. */
public final class ShowNode extends StatementNode {
  private final Name setting;

  public ShowNode(SourceText source, Name setting) {
    super(source);
    this.setting = setting;
  }

  public Name setting() {
    return setting;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
