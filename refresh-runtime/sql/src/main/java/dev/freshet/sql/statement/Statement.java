package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import java.util.List;

/** What one kind of statement does. */
public interface Statement {
  Effect effect();

  /** The default is for statements that have neither parameters nor rows. */
  default Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(declaredTypes, List.of());
  }

  /** Whether it changes only definitions, so that its outcome tells nothing about any rows. */
  default boolean onlyDefines() {
    return false;
  }

  /** Whether it reaches rows only in ways that take those held in its workspace into account. */
  default boolean knowsOfHeldRows() {
    return false;
  }

  /** Whether running it again, unseen, would show if it has another outcome. */
  default boolean isRepeatable() {
    return true;
  }

  Result execute(StatementContext context);
}
