package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;

/**
 * A statement whose work is done without it: ANALYZE, VACUUM, or CREATE of a built-in extension.
 */
public final class NeedlessNode extends StatementNode {
  private final String tag;
  private final List<Name> tables;

  public NeedlessNode(SourceText source, String tag, List<Name> tables) {
    super(source);
    this.tag = tag;
    this.tables = List.copyOf(tables);
  }

  public String tag() {
    return tag;
  }

  public List<Name> tables() {
    return tables;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
