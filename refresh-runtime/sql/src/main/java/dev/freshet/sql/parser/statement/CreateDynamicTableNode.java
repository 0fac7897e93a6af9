package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** CREATE DYNAMIC TABLE [IF NOT EXISTS]. */
public final class CreateDynamicTableNode extends QueryTableNode {
  public CreateDynamicTableNode(
      SourceText source,
      Name table,
      List<Name> columns,
      Name partitionColumn,
      List<Option> options,
      QueryNode query,
      Set<Modifier> modifiers) {
    super(source, table, columns, partitionColumn, options, query, modifiers);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
