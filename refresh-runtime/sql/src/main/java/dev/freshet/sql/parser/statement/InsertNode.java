package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** INSERT. */
public final class InsertNode extends StatementNode {
  private final Name table;
  private final List<Name> columns;
  private final SqlNode rows;

  public InsertNode(SourceText source, Name table, List<Name> columns, SqlNode rows) {
    super(source);
    this.table = table;
    this.columns = List.copyOf(columns);
    this.rows = rows;
  }

  public Name table() {
    return table;
  }

  /** Empty if the statement lists none. */
  public List<Name> columns() {
    return columns;
  }

  /** A query, which may be VALUES. */
  public SqlNode rows() {
    return rows;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
