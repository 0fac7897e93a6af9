package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;

/** What INSERT, UPDATE and DELETE have in common. */
public abstract class ChangeNode extends StatementNode {
  private final Clauses clauses;

  /** The shared clauses. Only the parser changes them. */
  public static final class Clauses {
    private SqlWith with;
    private Name table;
    private Name alias;
    private SqlNode from;
    private SqlNode condition;
    private List<SqlNode> returning = List.of();

    public void with(SqlWith queries) {
      with = queries;
    }

    public void table(Name name) {
      table = name;
    }

    public void alias(Name name) {
      alias = name;
    }

    public void from(SqlNode item) {
      from = item;
    }

    public void condition(SqlNode where) {
      condition = where;
    }

    public void returning(List<SqlNode> items) {
      returning = List.copyOf(items);
    }
  }

  ChangeNode(SourceText source, Clauses clauses) {
    super(source);
    this.clauses = clauses;
  }

  /** A WITH before the statement. Its body is empty. */
  public final Optional<SqlWith> with() {
    return Optional.ofNullable(clauses.with);
  }

  public final Name table() {
    return clauses.table;
  }

  public final Optional<Name> alias() {
    return Optional.ofNullable(clauses.alias);
  }

  /** The FROM of an UPDATE, or the USING of a DELETE. */
  public final Optional<SqlNode> from() {
    return Optional.ofNullable(clauses.from);
  }

  /** The WHERE of an UPDATE, of a DELETE, or of ON CONFLICT DO UPDATE. */
  public final Optional<SqlNode> condition() {
    return Optional.ofNullable(clauses.condition);
  }

  /** A select list; empty without RETURNING. */
  public final List<SqlNode> returning() {
    return clauses.returning;
  }
}
