package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.parser.tree.SourceText;
import java.util.Optional;

/**
 * DECLARE, FETCH and CLOSE; and DEALLOCATE and DISCARD ALL, which also free what a session holds.
 */
public final class CursorNode extends StatementNode {
  /** What happens. */
  public enum Action {
    DECLARE,
    FETCH,
    CLOSE,
    DEALLOCATE,
    DISCARD
  }

  private final Action action;
  private final Name name;
  private final QueryNode query;
  private final long count;

  private CursorNode(SourceText source, Action action, Name name, QueryNode query, long count) {
    super(source);
    this.action = action;
    this.name = name;
    this.query = query;
    this.count = count;
  }

  public static CursorNode declare(SourceText source, Name name, QueryNode query) {
    return new CursorNode(source, Action.DECLARE, name, query, 0);
  }

  public static CursorNode fetch(SourceText source, Name name, long count) {
    return new CursorNode(source, Action.FETCH, name, null, count);
  }

  /** The name is null for ALL. */
  public static CursorNode release(SourceText source, Action action, Name name) {
    return new CursorNode(source, action, name, null, 0);
  }

  public Action action() {
    return action;
  }

  /** Empty for ALL. */
  public Optional<Name> name() {
    return Optional.ofNullable(name);
  }

  /** Of a DECLARE. */
  public QueryNode query() {
    return query;
  }

  /** The most rows of a FETCH. */
  public long count() {
    return count;
  }

  @Override
  public <R> R accept(StatementVisitor<R> visitor) {
    return visitor.visit(this);
  }
}
