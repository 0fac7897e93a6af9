package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** An item of SET: {@code a = x}, {@code (a, b) = (x, y)} or {@code (a, b) = (SELECT ...)}. */
public final class Assignment {
  private final List<Name> columns;
  private final List<SqlNode> values;
  private final SqlNode query;

  private Assignment(List<Name> columns, List<SqlNode> values, SqlNode query) {
    this.columns = List.copyOf(columns);
    this.values = List.copyOf(values);
    this.query = query;
  }

  public static Assignment ofValues(List<Name> columns, List<SqlNode> values) {
    return new Assignment(columns, values, null);
  }

  public static Assignment ofQuery(List<Name> columns, SqlNode query) {
    return new Assignment(columns, List.of(), query);
  }

  public List<Name> columns() {
    return columns;
  }

  /** None if there is a query. One such as {@code excluded.*} stands for several. */
  public List<SqlNode> values() {
    return values;
  }

  public Optional<SqlNode> query() {
    return Optional.ofNullable(query);
  }
}
