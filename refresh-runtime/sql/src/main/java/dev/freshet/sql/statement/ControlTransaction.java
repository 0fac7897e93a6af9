package dev.freshet.sql.statement;

import dev.freshet.sql.parser.statement.Modifier;
import dev.freshet.sql.parser.statement.TransactionNode;
import dev.freshet.sql.result.Result;

/** BEGIN, COMMIT and ROLLBACK. */
public final class ControlTransaction implements Statement {
  private final TransactionNode node;

  public ControlTransaction(TransactionNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return node.action() == TransactionNode.Action.BEGIN ? Effect.SESSION : Effect.ENDS_TRANSACTION;
  }

  @Override
  public Result execute(StatementContext context) {
    TransactionControl control = context.control();
    if (node.action() == TransactionNode.Action.BEGIN) {
      return begin(context);
    }
    if (!control.isExplicit()) {
      context.notice("there is no transaction in progress");
    }
    if (node.action() == TransactionNode.Action.COMMIT) {
      return Result.ofCommand(control.commit() ? "COMMIT" : "ROLLBACK");
    }
    control.rollBack();
    return Result.ofCommand("ROLLBACK");
  }

  private Result begin(StatementContext context) {
    if (context.control().isExplicit()) {
      context.notice("there is already a transaction in progress");
    } else {
      context
          .control()
          .begin(
              node.has(Modifier.READ_ONLY)
                  ? TransactionControl.Access.READ_ONLY
                  : TransactionControl.Access.READ_WRITE);
    }
    return Result.ofCommand("BEGIN");
  }
}
