package dev.freshet.sql.statement;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.data.type.SqlType;
import dev.freshet.sql.client.Holdings;
import dev.freshet.sql.client.SessionSettings;
import dev.freshet.sql.parser.statement.CursorNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Cursor;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import java.util.List;
import java.util.Optional;

/** DECLARE, FETCH, CLOSE, DEALLOCATE and DISCARD ALL. */
public final class UseCursor implements Statement {
  private final CursorNode node;
  private final Holdings holdings;

  public UseCursor(CursorNode node, Holdings holdings) {
    this.node = node;
    this.holdings = holdings;
  }

  @Override
  public Effect effect() {
    return node.action() == CursorNode.Action.DECLARE ? Effect.READS : Effect.SESSION;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    if (node.action() == CursorNode.Action.DECLARE) {
      return new Signature(planner.query(node.query()).parameterTypes(), List.of());
    }
    return new Signature(
        declaredTypes, node.action() == CursorNode.Action.FETCH ? cursor().columns() : List.of());
  }

  @Override
  public boolean isRepeatable() {
    return node.action() != CursorNode.Action.DECLARE;
  }

  @Override
  public Result execute(StatementContext context) {
    switch (node.action()) {
      case DECLARE:
        if (!context.control().isExplicit()) {
          throw new FreshetException(
              SqlState.NO_ACTIVE_TRANSACTION,
              "DECLARE CURSOR can only be used in transaction blocks");
        }
        holdings.declare(node.name().orElseThrow(), new Select(node.query()).execute(context));
        return Result.ofCommand("DECLARE CURSOR");
      case FETCH:
        Cursor cursor = cursor();
        return Result.ofRows(
            "FETCH", cursor.columns(), consumer -> cursor.fetch(consumer, node.count()));
      case CLOSE:
        node.name().ifPresentOrElse(holdings::close, holdings::closeCursors);
        return Result.ofCommand("CLOSE CURSOR");
      case DEALLOCATE:
        holdings.deallocate(node.name());
        return Result.ofCommand(node.name().isEmpty() ? "DEALLOCATE ALL" : "DEALLOCATE");
      default:
        holdings.closeCursors();
        holdings.deallocate(Optional.empty());
        context.settings().resetAll();
        context.settings().reset("role", SessionSettings.Scope.SESSION);
        context.settings().reset("session_authorization", SessionSettings.Scope.SESSION);
        return Result.ofCommand("DISCARD ALL");
    }
  }

  private Cursor cursor() {
    return holdings.cursor(node.name().orElseThrow());
  }
}
