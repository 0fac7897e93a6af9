package dev.freshet.sql.statement.dml;

import dev.freshet.sql.parser.statement.TruncateNode;
import dev.freshet.sql.parser.tree.Name;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.statement.Effect;
import dev.freshet.sql.statement.Statement;
import dev.freshet.sql.statement.StatementContext;
import dev.freshet.storage.access.Privilege;
import java.util.Set;

/** TRUNCATE. */
public final class Truncate implements Statement {
  private final TruncateNode node;

  public Truncate(TruncateNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Result execute(StatementContext context) {
    for (Name name : node.tables()) {
      Destination.of(context, name, Set.of(Privilege.TRUNCATE)).truncate();
    }
    return Result.ofCommand("TRUNCATE TABLE");
  }
}
