package dev.freshet.sql.statement;

import dev.freshet.data.type.SqlType;
import dev.freshet.engine.plan.Plan;
import dev.freshet.sql.parser.statement.DeleteNode;
import dev.freshet.sql.planner.QueryPlanner;
import dev.freshet.sql.result.Result;
import dev.freshet.sql.result.Signature;
import dev.freshet.storage.TableWriter;
import dev.freshet.storage.catalog.Table;
import java.util.List;

/** DELETE. */
final class Delete implements Statement {
  private final DeleteNode node;

  Delete(DeleteNode node) {
    this.node = node;
  }

  @Override
  public Effect effect() {
    return Effect.WRITES;
  }

  @Override
  public Signature describe(QueryPlanner planner, List<SqlType> declaredTypes) {
    return new Signature(planner.delete(node).parameterTypes(), List.of());
  }

  @Override
  public Result execute(StatementContext context) {
    Table table = context.tables().writable(node.table());
    Plan oldRows = context.planner().delete(node).plan();
    TableWriter writer = context.transaction().applyChange(table.id());
    long count = context.run(oldRows, batch -> writer.write(batch.negate()));
    writer.finish();
    return Result.ofCommand("DELETE " + count);
  }
}
