package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** CREATE [OR REPLACE] VIEW. */
public final class CreateViewNode extends QueryTableNode {
  public CreateViewNode(
      SourceText source, Name view, List<Name> columns, QueryNode query, Set<Modifier> modifiers) {
    super(source, view, columns, null, List.of(), query, modifiers);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
