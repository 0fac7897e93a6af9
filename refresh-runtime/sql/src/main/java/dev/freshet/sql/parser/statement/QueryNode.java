package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.Select;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** A query. Its source is its exact text, also when it is part of another statement. */
public final class QueryNode extends StatementNode {
  private final SqlNode tree;

  public QueryNode(SourceText source, SqlNode tree) {
    super(source);
    this.tree = tree;
  }

  /** The query of some columns of a table, or of all if none is given. */
  public static QueryNode ofTable(Name table, List<Name> columns) {
    SqlIdentifier from = table.toIdentifier();
    SqlParserPos position = from.getParserPosition();
    List<SqlNode> items =
        columns.isEmpty()
            ? List.of(SqlIdentifier.star(position))
            : columns.stream().map(Name::toIdentifier).collect(Collectors.toList());
    return new QueryNode(
        table.source(), new Select(items, new Select.Clauses().from(from), position));
  }

  public SqlNode tree() {
    return tree;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
