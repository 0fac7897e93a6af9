package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;

/** COPY. */
public final class CopyNode extends StatementNode {
  /** Whether rows are copied from the file or to it. */
  public enum Direction {
    FROM,
    TO
  }

  private final Direction direction;
  private final Name table;
  private final List<Name> columns;
  private final QueryNode query;
  private final String file;
  private final List<Option> options;

  public CopyNode(
      SourceText source,
      Direction direction,
      Name table,
      List<Name> columns,
      QueryNode query,
      String file,
      List<Option> options) {
    super(source);
    this.direction = direction;
    this.table = table;
    this.columns = List.copyOf(columns);
    this.query = query;
    this.file = file;
    this.options = List.copyOf(options);
  }

  public Direction direction() {
    return direction;
  }

  /** Present unless the query is. */
  public Optional<Name> table() {
    return Optional.ofNullable(table);
  }

  /** Empty if the statement lists none. */
  public List<Name> columns() {
    return columns;
  }

  /** Only with {@link Direction#TO}. */
  public Optional<QueryNode> query() {
    return Optional.ofNullable(query);
  }

  /** Empty for STDIN and STDOUT. */
  public Optional<String> file() {
    return Optional.ofNullable(file);
  }

  /** The older syntax arrives as the newer: {@code CSV HEADER} is {@code (format csv, header)}. */
  public List<Option> options() {
    return options;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
