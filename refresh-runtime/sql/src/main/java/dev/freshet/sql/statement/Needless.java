package dev.freshet.sql.statement;

import dev.freshet.sql.parser.statement.NeedlessNode;
import dev.freshet.sql.result.Result;

/** Row counts are always exact, and upkeep is automatic, so this only checks the names. */
public final class Needless implements Statement {
  private final NeedlessNode node;

  public Needless(NeedlessNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.READS;
  }

  @Override
  public Result execute(StatementContext context) {
    node.tables().forEach(context.tables()::readable);
    return Result.ofCommand(node.tag());
  }
}
