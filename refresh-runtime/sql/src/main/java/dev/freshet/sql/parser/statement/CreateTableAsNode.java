package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Set;

/** CREATE TABLE [IF NOT EXISTS] ... AS query [WITH NO DATA]. */
public final class CreateTableAsNode extends QueryTableNode {
  public CreateTableAsNode(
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
