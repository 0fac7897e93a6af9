package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** INSERT. */
public final class InsertNode extends ChangeNode {
  private final List<Name> columns;
  private final SqlNode rows;
  private final OnConflict onConflict;

  public InsertNode(
      SourceText source, Clauses clauses, List<Name> columns, SqlNode rows, OnConflict onConflict) {
    super(source, clauses);
    this.columns = List.copyOf(columns);
    this.rows = rows;
    this.onConflict = onConflict;
  }

  /** Empty if the statement lists none. */
  public List<Name> columns() {
    return columns;
  }

  /** A query, which may be VALUES. DEFAULT VALUES arrives as {@code VALUES (DEFAULT)}. */
  public SqlNode rows() {
    return rows;
  }

  public Optional<OnConflict> onConflict() {
    return Optional.ofNullable(onConflict);
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
