package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A statement that creates a table from a query. */
public abstract class QueryTableNode extends StatementNode {
  private final Name table;
  private final List<Name> columns;
  private final Name partitionColumn;
  private final List<Option> options;
  private final QueryNode query;
  private final Set<Modifier> modifiers;

  QueryTableNode(
      SourceText source,
      Name table,
      List<Name> columns,
      Name partitionColumn,
      List<Option> options,
      QueryNode query,
      Set<Modifier> modifiers) {
    super(source);
    this.table = table;
    this.columns = List.copyOf(columns);
    this.partitionColumn = partitionColumn;
    this.options = List.copyOf(options);
    this.query = query;
    this.modifiers = Set.copyOf(modifiers);
  }

  public final Name table() {
    return table;
  }

  /** Names for the first columns of the query; usually none. */
  public final List<Name> columns() {
    return columns;
  }

  public final Optional<Name> partitionColumn() {
    return Optional.ofNullable(partitionColumn);
  }

  public final List<Option> options() {
    return options;
  }

  public final QueryNode query() {
    return query;
  }

  public final boolean has(Modifier modifier) {
    return modifiers.contains(modifier);
  }
}
