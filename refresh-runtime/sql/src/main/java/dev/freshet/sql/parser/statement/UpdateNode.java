package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** UPDATE. */
public final class UpdateNode extends StatementNode {
  private final Name table;
  private final Name alias;
  private final List<Name> columns;
  private final List<SqlNode> values;
  private final SqlNode condition;

  public UpdateNode(
      SourceText source,
      Name table,
      Name alias,
      List<Name> columns,
      List<SqlNode> values,
      SqlNode condition) {
    super(source);
    this.table = table;
    this.alias = alias;
    this.columns = List.copyOf(columns);
    this.values = List.copyOf(values);
    this.condition = condition;
  }

  public Name table() {
    return table;
  }

  public Optional<Name> alias() {
    return Optional.ofNullable(alias);
  }

  public List<Name> columns() {
    return columns;
  }

  /** One for each of the columns. */
  public List<SqlNode> values() {
    return values;
  }

  public Optional<SqlNode> condition() {
    return Optional.ofNullable(condition);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
