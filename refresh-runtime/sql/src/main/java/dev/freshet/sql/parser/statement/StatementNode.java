package dev.freshet.sql.parser.statement;

import dev.freshet.sql.parser.tree.SourceText;

/** A parsed statement. It is never changed, so it can be planned many times, on any thread. */
public abstract class StatementNode {
  private final SourceText source;

  StatementNode(SourceText source) {
    this.source = source;
  }

  public final SourceText source() {
    return source;
  }

  public abstract <R> R accept(StatementVisitor<R> visitor);
}
